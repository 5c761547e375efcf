package dev.warren.messages.order;

import dev.warren.messages.Event;
import java.util.UUID;

/** An order's contact details or address have changed. */
@Event("order.corrected")
public record OrderCorrected(UUID orderId, int version, OrderDetails order) {}
