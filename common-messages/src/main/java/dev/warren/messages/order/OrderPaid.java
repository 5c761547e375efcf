package dev.warren.messages.order;

import dev.warren.messages.Event;
import dev.warren.messages.value.Amount;
import java.util.UUID;

/** The payments, less the refunds, have come to cover what the customer owes. */
@Event("order.paid")
public record OrderPaid(UUID orderId, int version, Amount amountPaid, OrderDetails order) {}
