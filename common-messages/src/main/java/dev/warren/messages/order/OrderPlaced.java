package dev.warren.messages.order;

import dev.warren.messages.Event;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An order waits for its stock decision: it is new, was released, or is being tried again. */
@Event("order.placed")
public record OrderPlaced(UUID orderId, int version, @Nullable String reference) {}
