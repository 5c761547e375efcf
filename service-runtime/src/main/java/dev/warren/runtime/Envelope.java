package dev.warren.runtime;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A message as its handler gets it.
 *
 * @param id with {@code source}, the same for every repeat of the message
 * @param time when it was published or, if it does not say, when it arrived
 * @param attempt counts from 1; outages and deferrals do not count
 * @param retryDelay how long it will wait if it fails now; absent if that dead-letters it
 */
public record Envelope<T>(
    String source,
    String id,
    Instant time,
    Correlation correlation,
    int attempt,
    @Nullable Duration retryDelay,
    T data) {}
