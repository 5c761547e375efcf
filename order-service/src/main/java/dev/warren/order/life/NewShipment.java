package dev.warren.order.life;

import static java.util.stream.Collectors.toMap;

import dev.warren.messages.order.Customer;
import dev.warren.messages.order.LineQuantity;
import dev.warren.messages.order.Shipment;
import dev.warren.messages.value.Text;
import dev.warren.messages.value.TextRule;
import dev.warren.order.book.Order;
import dev.warren.order.book.OrderStatus;
import dev.warren.runtime.http.Problem;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The body of {@code POST /api/v1/orders/{id}/shipments}.
 *
 * @param lines absent for all that is left
 */
record NewShipment(
    @Text(max = 200, blank = false) String shipmentId,
    @Text(max = 200) @Nullable String carrier,
    @Text(max = 200) @Nullable String trackingNumber,
    // It becomes a link in a mail.
    @Text(max = 2000)
        @Pattern(regexp = "[Hh][Tt][Tt][Pp][Ss]?://\\S+", message = "must be an http or https URL")
        @Nullable String trackingUrl,
    @Size(
            min = 1,
            max = 5000,
            message = "must have 1 to {max} entries, or be absent for all that is left")
        @Nullable List<@Valid LineQuantity> lines) {
  private static final int MAX_SHIPMENTS = 500;
  private static final int MAX_SHIPPED_LINES = 50_000;

  NewShipment {
    shipmentId = shipmentId.strip();
    carrier = TextRule.presentOrNull(carrier);
    trackingNumber = TextRule.presentOrNull(trackingNumber);
    trackingUrl = TextRule.presentOrNull(trackingUrl);
  }

  /** Whether this is a repeat. Throws if its id was used for another shipment. */
  boolean isRecordedIn(Order order) {
    List<Shipment> all = order.shipments();
    for (int index = 0; index < all.size(); index++) {
      Shipment earlier = all.get(index);
      if (earlier.shipmentId().equals(shipmentId)) {
        boolean tookTheRest = order.status() == OrderStatus.SHIPPED && index == all.size() - 1;
        boolean sameGoods = lines == null ? tookTheRest : sums(lines).equals(sums(earlier.lines()));
        // An erasure has taken the tracking away.
        boolean sameLabel =
            order.details().customer().equals(Customer.ERASED)
                || earlier.equals(of(earlier.lines(), earlier.recordedAt()));
        if (!sameGoods || !sameLabel) {
          throw Problem.unprocessable(
              "shipmentId", "was already used for a shipment with other content");
        }
        return true;
      }
    }
    return false;
  }

  /** The shipment to record. Throws unless the order has that much left. */
  Shipment outOf(Order order, Instant now) {
    List<LineQuantity> unshipped = order.unshipped();
    if (lines == null) {
      return of(unshipped, now);
    }
    int shippedLines = order.shipments().stream().mapToInt(earlier -> earlier.lines().size()).sum();
    if (order.shipments().size() >= MAX_SHIPMENTS || shippedLines >= MAX_SHIPPED_LINES) {
      throw Problem.unprocessable(
          "lines", "must be absent: the order has as many part shipments as it can hold");
    }
    Map<Integer, Long> left = sums(unshipped);
    for (int index = 0; index < lines.size(); index++) {
      LineQuantity part = lines.get(index);
      int count = order.details().lines().size();
      if (part.line() > count) {
        throw Problem.unprocessable("lines[" + index + "].line", "must be from 1 to " + count);
      }
      long before = left.getOrDefault(part.line(), 0L);
      if (part.quantity() > before) {
        throw Problem.unprocessable(
            "lines[" + index + "].quantity",
            "is more than the %d left of line %d".formatted(before, part.line()));
      }
      left.put(part.line(), before - part.quantity());
    }
    return of(
        sums(lines).entrySet().stream()
            .map(sum -> new LineQuantity(sum.getKey(), sum.getValue().intValue()))
            .toList(),
        now);
  }

  private Shipment of(List<LineQuantity> goods, Instant recordedAt) {
    return new Shipment(shipmentId, carrier, trackingNumber, trackingUrl, goods, recordedAt);
  }

  private static Map<Integer, Long> sums(List<LineQuantity> parts) {
    return parts.stream()
        .collect(
            toMap(LineQuantity::line, part -> (long) part.quantity(), Long::sum, TreeMap::new));
  }
}
