package dev.warren.messages;

import dev.warren.messages.order.OrderNews;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One service instance's report.
 *
 * @param handled the messages that it has handled since its last report, by type
 * @param orders those that it has changed since, each as it stands now
 */
@Live("activity")
public record Activity(
    String service,
    Map<String, Long> handled,
    @Nullable Vitals vitals,
    @Nullable List<OrderNews> orders) {}
