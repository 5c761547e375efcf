package dev.warren.messages;

import java.util.Map;

/** What one service instance has handled since its last report, by message type. */
@Live("activity")
public record Activity(String service, Map<String, Long> handled) {}
