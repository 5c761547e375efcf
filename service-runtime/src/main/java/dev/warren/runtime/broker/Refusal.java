package dev.warren.runtime.broker;

/**
 * Why the broker did not take a message.
 *
 * @param unrouted whether there is no queue for it at all
 */
public record Refusal(String cause, boolean unrouted) {}
