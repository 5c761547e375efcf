package dev.warren.runtime.schedule;

import java.time.Duration;

/**
 * Declared as a bean, it has a table's old rows deleted.
 *
 * @param condition SQL for the rows that may go. {@code :cutoff} is the time that long ago, and
 *     {@code :cutoffId} the lowest id made since, which spares a table an index on its times
 */
public record Aging(String table, Duration age, String condition) {}
