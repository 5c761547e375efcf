package dev.warren.messages;

import java.util.Map;

/**
 * How one instance is doing. Outbox, queues, dead letters and heartbeat are those of its service.
 *
 * @param queues how many messages are ready in each queue that is not empty
 * @param backlogAgeSeconds about how long the oldest message in outbox or queues has waited
 * @param outages the cause for each dependency that is down
 */
public record Vitals(
    String instance,
    int corePoolSize,
    int maxPoolSize,
    int threads,
    int activeThreads,
    int queuedTasks,
    long outbox,
    Map<String, Long> queues,
    long backlogAgeSeconds,
    long deadLetters,
    long heartbeatAgeSeconds,
    Map<String, String> outages) {}
