package dev.warren.messages.order;

import dev.warren.messages.Event;
import java.util.UUID;

/** An order cannot be filled, and holds no stock. */
@Event("order.rejected")
public record OrderRejected(UUID orderId, int version, Reason reason, OrderDetails order) {}
