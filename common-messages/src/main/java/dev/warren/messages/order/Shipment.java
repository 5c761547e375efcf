package dev.warren.messages.order;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Goods that have left the warehouse together. */
public record Shipment(
    String shipmentId,
    @Nullable String carrier,
    @Nullable String trackingNumber,
    @Nullable String trackingUrl,
    List<LineQuantity> lines,
    Instant recordedAt) {}
