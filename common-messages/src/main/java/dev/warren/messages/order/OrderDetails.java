package dev.warren.messages.order;

import dev.warren.messages.value.Amount;
import java.time.Instant;
import java.util.Currency;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** What the shop sent for an order, with the total that holds. */
public record OrderDetails(
    @Nullable String reference,
    Customer customer,
    Currency currency,
    PaymentTerms paymentTerms,
    List<OrderLine> lines,
    @Nullable Address shippingAddress,
    @Nullable Amount shipping,
    @Nullable Amount tax,
    @Nullable Amount discount,
    @Nullable Boolean taxIncluded,
    Amount total,
    @Nullable Instant payBy,
    @Nullable Boolean hold,
    @Nullable ObjectNode metadata) {}
