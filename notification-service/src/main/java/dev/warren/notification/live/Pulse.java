package dev.warren.notification.live;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.warren.messages.Vitals;
import dev.warren.messages.order.OrderNews;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One second of all services.
 *
 * @param handled messages by type
 * @param changedOrders how many changes were told; {@code orders} has only the last of them
 * @param brokerOutage why no instance is heard, if this one cannot reach the broker
 */
record Pulse(
    Instant at,
    Map<String, Long> handled,
    int changedOrders,
    List<OrderNews> orders,
    List<Pulse.Reporter> instances,
    @Nullable String brokerOutage) {
  /** An instance that has been heard in the last seconds. */
  record Reporter(String service, @JsonUnwrapped Vitals vitals) {}
}
