package dev.warren.messages.order;

import dev.warren.messages.Event;
import dev.warren.messages.value.Amount;
import java.util.List;
import java.util.UUID;

/**
 * Nothing more of an order will be shipped.
 *
 * @param lines what had not shipped
 */
@Event("order.cancelled")
public record OrderCancelled(
    UUID orderId,
    int version,
    Reason reason,
    List<LineQuantity> lines,
    Amount refundDue,
    OrderDetails order) {}
