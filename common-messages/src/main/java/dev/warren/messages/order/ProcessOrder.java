package dev.warren.messages.order;

import dev.warren.messages.Command;
import java.util.UUID;

/** Decide on the stock for an order that is {@code PLACED}. */
@Command(value = "order.process", bundled = true)
public record ProcessOrder(UUID orderId) {}
