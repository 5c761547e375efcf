package dev.warren.messages.order;

import dev.warren.messages.Event;
import java.util.UUID;

/** An upfront order's stock is reserved until its {@code payBy}. */
@Event("order.awaiting-payment")
public record OrderAwaitingPayment(UUID orderId, int version, OrderDetails order) {}
