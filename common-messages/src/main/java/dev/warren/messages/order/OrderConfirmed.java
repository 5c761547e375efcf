package dev.warren.messages.order;

import dev.warren.messages.Event;
import java.util.UUID;

/** An order may be shipped: its stock is reserved and, if it is upfront, it is paid. */
@Event("order.confirmed")
public record OrderConfirmed(UUID orderId, int version, OrderDetails order) {}
