package dev.warren.order.life;

import dev.warren.messages.order.Customer;
import dev.warren.messages.order.Shipment;
import dev.warren.order.book.Order;
import dev.warren.order.book.OrderStatus;
import dev.warren.runtime.Correlation;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One step in an order's life, with the messages that tell of it. */
public record Change(Order before, Order after, List<Record> messages) {
  public static final String CORRECTED = "CORRECTED";
  public static final String ERASED = "ERASED";

  /** The step that a repeated or needless request makes. */
  static Change none(Order order) {
    return new Change(order, order, List.of());
  }

  boolean isNone() {
    return before.version() == after.version();
  }

  /** What the timeline needs to remember of it. Payments and shipments have their own times. */
  Optional<String> mark() {
    if (before.status() != after.status() && shipped().isEmpty()) {
      return Optional.of(after.status().name());
    }
    return Contact.of(before).equals(Contact.of(after))
        ? Optional.empty()
        : Optional.of(after.details().customer().equals(Customer.ERASED) ? ERASED : CORRECTED);
  }

  /** What leaves the warehouse, by SKU. */
  Map<String, Long> shipped() {
    List<Shipment> all = after.shipments();
    return all.size() == before.shipments().size() ? Map.of() : after.bySku(all.getLast().lines());
  }

  /** What is no longer reserved, by SKU: it has shipped, or is free to be sold again. */
  Map<String, Long> unreserved() {
    return before.status().holdsStock() && after.status() == OrderStatus.CANCELLED
        ? before.bySku(before.unshipped())
        : shipped();
  }

  /** A step, and the request or message that it follows from. */
  public record Caused(Change change, Correlation correlation) {}
}
