package dev.warren.runtime;

import java.time.Instant;

/**
 * A message as its handler gets it.
 *
 * @param id with {@code source}, the same for every repeat of the message
 * @param time when it was published or, if it does not say, when it arrived
 * @param attempt counts from 1; outages and deferrals do not count
 * @param lastAttempt whether a failure now dead-letters the message
 */
public record Envelope<T>(
    String source,
    String id,
    Instant time,
    Correlation correlation,
    int attempt,
    boolean lastAttempt,
    T data) {}
