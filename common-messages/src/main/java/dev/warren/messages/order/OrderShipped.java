package dev.warren.messages.order;

import dev.warren.messages.Event;
import java.util.UUID;

/**
 * One shipment has left.
 *
 * @param complete whether nothing is left to ship
 */
@Event("order.shipped")
public record OrderShipped(
    UUID orderId, int version, Shipment shipment, boolean complete, OrderDetails order) {}
