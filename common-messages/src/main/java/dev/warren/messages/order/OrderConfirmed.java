package dev.warren.messages.order;

import dev.warren.messages.Event;
import java.util.UUID;

/** All of an order's stock is reserved. */
@Event("order.confirmed")
public record OrderConfirmed(UUID orderId, int version, OrderDetails order) {}
