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
    @Nullable ObjectNode metadata) {

  /** So much of a line as the part names. */
  public OrderLine partOf(LineQuantity part) {
    OrderLine line = lines.get(part.line() - 1);
    return new OrderLine(line.sku(), line.name(), part.quantity(), line.unitPrice());
  }

  /** The same order, but for those things that can change. */
  public OrderDetails with(
      Customer customer, @Nullable Address shippingAddress, @Nullable Instant payBy) {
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
        total,
        payBy,
        hold,
        metadata);
  }

  /** The same order with nothing that tells who placed it. */
  public OrderDetails anonymous() {
    return new OrderDetails(
        reference,
        Customer.ERASED,
        currency,
        paymentTerms,
        lines,
        null,
        shipping,
        tax,
        discount,
        taxIncluded,
        total,
        payBy,
        hold,
        null);
  }
}
