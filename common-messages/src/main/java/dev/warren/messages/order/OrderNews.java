package dev.warren.messages.order;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Where an order stands, with nothing that its customer may not see. */
public record OrderNews(
    UUID orderId, int version, String status, String paymentStatus, @Nullable String reference) {}
