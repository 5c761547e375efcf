package dev.warren.order.book;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.warren.messages.order.LineQuantity;
import dev.warren.messages.order.OrderDetails;
import dev.warren.messages.order.OrderLine;
import dev.warren.messages.order.OrderNews;
import dev.warren.messages.order.Reason;
import dev.warren.messages.order.Shipment;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An order as the API shows it.
 *
 * @param version grows with each change
 * @param watchToken lets a browser follow this order, and no other, on the live feed
 */
public record Order(
    UUID id,
    OrderStatus status,
    int version,
    Instant createdAt,
    @Nullable Reason reason,
    @JsonUnwrapped OrderDetails details,
    List<Payment> payments,
    List<Shipment> shipments,
    UUID watchToken) {
  /** The form in which addresses are compared. */
  public static String emailKey(String email) {
    return email.strip().toLowerCase(Locale.ROOT);
  }

  @JsonProperty
  @JsonUnwrapped
  public Balance balance() {
    return Balance.of(status, details, payments, shipments);
  }

  /** The lines that have not wholly shipped, with what is left of each. */
  public List<LineQuantity> unshipped() {
    int[] left = details.lines().stream().mapToInt(OrderLine::quantity).toArray();
    shipments.forEach(
        shipment -> shipment.lines().forEach(part -> left[part.line() - 1] -= part.quantity()));
    return IntStream.range(0, left.length)
        .filter(index -> left[index] > 0)
        .mapToObj(index -> new LineQuantity(index + 1, left[index]))
        .toList();
  }

  /** The quantity of each SKU in these parts of the order. */
  public Map<String, Long> bySku(List<LineQuantity> parts) {
    var quantities = new LinkedHashMap<String, Long>();
    for (LineQuantity part : parts) {
      quantities.merge(
          details.lines().get(part.line() - 1).sku(), (long) part.quantity(), Long::sum);
    }
    return quantities;
  }

  public Order with(OrderStatus next, @Nullable Reason why) {
    return new Order(id, next, version, createdAt, why, details, payments, shipments, watchToken);
  }

  public Order with(OrderDetails changed) {
    return new Order(
        id, status, version, createdAt, reason, changed, payments, shipments, watchToken);
  }

  public Order with(Payment payment) {
    return new Order(
        id,
        status,
        version,
        createdAt,
        reason,
        details,
        plus(payments, payment),
        shipments,
        watchToken);
  }

  public Order with(Shipment shipment) {
    return new Order(
        id,
        status,
        version,
        createdAt,
        reason,
        details,
        payments,
        plus(shipments, shipment),
        watchToken);
  }

  /** A tracking number leads to the address. */
  public Order anonymous() {
    return new Order(
        id,
        status,
        version,
        createdAt,
        reason,
        details.anonymous(),
        payments,
        shipments.stream()
            .map(each ->
                new Shipment(
                    each.shipmentId(), each.carrier(), null, null, each.lines(), each.recordedAt()))
            .toList(),
        watchToken);
  }

  public OrderNews news() {
    return new OrderNews(
        id, version, status.name(), balance().paymentStatus().name(), details.reference());
  }

  public Order nextVersion() {
    return new Order(
        id, status, version + 1, createdAt, reason, details, payments, shipments, watchToken);
  }

  private static <T> List<T> plus(List<T> earlier, T added) {
    return Stream.concat(earlier.stream(), Stream.of(added)).toList();
  }
}
