package dev.warren.order.intake;

import dev.warren.messages.order.Address;
import dev.warren.messages.order.Customer;
import dev.warren.messages.order.OrderDetails;
import dev.warren.messages.order.OrderLine;
import dev.warren.messages.order.PaymentTerms;
import dev.warren.messages.value.Amount;
import dev.warren.messages.value.Text;
import dev.warren.messages.value.TextRule;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import java.util.Currency;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The body of {@code POST /api/v1/orders}. */
record NewOrder(
    @Text(max = 200) @Nullable String reference,
    @Valid Customer customer,
    Currency currency,
    PaymentTerms paymentTerms,
    @Size(min = 1, max = NewOrder.MAX_LINES, message = "must have 1 to {max} entries")
        List<@Valid OrderLine> lines,
    @Valid @Nullable Address shippingAddress,
    @Nullable Amount shipping,
    @Nullable Amount tax,
    @Nullable Amount discount,
    @Nullable Boolean taxIncluded,
    @Nullable Amount total,
    @Nullable Instant payBy,
    @Nullable Boolean hold,
    @Nullable ObjectNode metadata) {

  static final int MAX_LINES = 5000;

  NewOrder {
    // A blank reference would make such orders collide.
    reference = TextRule.presentOrNull(reference);
  }

  OrderDetails withTotal(Amount settled) {
    return new OrderDetails(
        reference,
        customer,
        currency,
        paymentTerms,
        lines,
        shippingAddress,
        shipping,
        tax,
        discount,
        taxIncluded,
        settled,
        payBy,
        hold,
        metadata);
  }
}
