package dev.warren.order.book;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.warren.messages.order.OrderDetails;
import dev.warren.messages.order.Rejection;
import dev.warren.runtime.Ids;
import java.time.Instant;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An order as the API shows it.
 *
 * @param version grows with each change of status
 */
public record Order(
    UUID id,
    OrderStatus status,
    String paymentStatus,
    int version,
    Instant createdAt,
    @Nullable Rejection reason,
    @JsonUnwrapped OrderDetails details) {

  /** An order that is about to be stored. */
  public static Order fresh(OrderDetails details, Instant now) {
    var status = Boolean.TRUE.equals(details.hold()) ? OrderStatus.HELD : OrderStatus.PLACED;
    return new Order(Ids.next(), status, "UNPAID", 1, now, null, details);
  }

  /** The form in which addresses are compared. */
  public static String emailKey(String email) {
    return email.strip().toLowerCase(Locale.ROOT);
  }
}
