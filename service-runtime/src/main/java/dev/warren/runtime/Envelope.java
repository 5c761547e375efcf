package dev.warren.runtime;

/**
 * A message as its handler gets it.
 *
 * @param id with {@code source}, the same for every repeat of the message
 * @param attempt counts from 1; outages and deferrals do not count
 * @param lastAttempt whether a failure now dead-letters the message
 */
public record Envelope<T>(
    String source, String id, Correlation correlation, int attempt, boolean lastAttempt, T data) {}
