package dev.warren.messages.order;

import dev.warren.messages.Command;
import dev.warren.messages.Request;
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

/** An order to place: the body of {@code POST /api/v1/orders}, and the data of its command. */
@Command("order.place")
@Request
public record NewOrder(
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

  public static final int MAX_LINES = 5000;

  public NewOrder {
    // A blank reference would make such orders collide.
    reference = TextRule.presentOrNull(reference);
  }

  public OrderDetails withTotal(Amount settled) {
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
