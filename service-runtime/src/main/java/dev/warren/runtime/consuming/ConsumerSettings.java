package dev.warren.runtime.consuming;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

/**
 * How each of the service's queues is read.
 *
 * @param count consumers on each queue; each works on one batch at a time
 * @param prefetch unacknowledged messages for each consumer, and so the largest batch. Where
 *     commands come in bundles, it counts commands
 */
@Validated
@ConfigurationProperties("consumer")
record ConsumerSettings(@Min(1) @Max(256) int count, @Min(1) @Max(2000) int prefetch) {}
