package dev.warren.messages.order;

import dev.warren.messages.Event;
import dev.warren.messages.value.Amount;
import java.util.UUID;

/** A refund was recorded. */
@Event("order.refunded")
public record OrderRefunded(
    UUID orderId, int version, Amount amountRefunded, Amount refundDue, OrderDetails order) {}
