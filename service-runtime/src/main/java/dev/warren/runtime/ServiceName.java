package dev.warren.runtime;

/** The name of the running service, which prefixes its queues. */
public record ServiceName(String value) {}
