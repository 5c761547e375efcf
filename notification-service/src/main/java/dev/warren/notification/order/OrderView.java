package dev.warren.notification.order;

import static java.util.Objects.requireNonNullElse;

import dev.warren.messages.order.Address;
import dev.warren.messages.order.OrderDetails;
import dev.warren.messages.order.OrderLine;
import dev.warren.messages.value.Amount;
import dev.warren.messages.value.TextRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An order as templates see it. Shops' own templates rely on it, so it only ever gains fields.
 *
 * @param sums the rows between the lines and the total
 */
record OrderView(
    String id,
    String number,
    @Nullable String customerName,
    String currency,
    String paymentTerms,
    List<Line> lines,
    List<Sum> sums,
    String total,
    @Nullable String includedTax,
    List<String> address) {

  /** One line. The SKU is absent where it has to serve as the title. */
  record Line(String title, @Nullable String sku, int quantity, String unitPrice, String total) {}

  /** A row of the kind subtotal, shipping, discount or tax. */
  record Sum(String kind, String amount) {}

  static OrderView of(UUID id, OrderDetails order) {
    Amount tax = order.tax();
    boolean taxIncluded = Boolean.TRUE.equals(order.taxIncluded());
    return new OrderView(
        id.toString(),
        requireNonNullElse(order.reference(), id.toString()),
        TextRule.presentOrNull(order.customer().name()),
        order.currency().getCurrencyCode(),
        order.paymentTerms().toString(),
        linesOf(order.lines().stream()),
        sums(order, taxIncluded),
        order.total().toString(),
        taxIncluded && tax != null ? tax.toString() : null,
        addressLines(order.shippingAddress()));
  }

  static List<Line> linesOf(Stream<OrderLine> lines) {
    return lines
        .map(line -> {
          String name = TextRule.presentOrNull(line.name());
          return new Line(
              requireNonNullElse(name, line.sku()),
              name == null ? null : line.sku(),
              line.quantity(),
              line.unitPrice().toString(),
              line.exactTotal().toPlainString());
        })
        .toList();
  }

  private static List<Sum> sums(OrderDetails order, boolean taxIncluded) {
    var sums = new ArrayList<Sum>();
    if (order.shipping() != null) {
      sums.add(new Sum("shipping", order.shipping().toString()));
    }
    if (order.discount() != null && order.discount().value().signum() > 0) {
      sums.add(new Sum("discount", "-" + order.discount()));
    }
    if (order.tax() != null && !taxIncluded) {
      sums.add(new Sum("tax", order.tax().toString()));
    }
    if (!sums.isEmpty()) {
      sums.add(0, new Sum("subtotal", OrderLine.exactTotal(order.lines()).toPlainString()));
    }
    return sums;
  }

  private static List<String> addressLines(@Nullable Address to) {
    if (to == null) {
      return List.of();
    }
    return Stream.of(
            to.name(),
            to.company(),
            to.line1(),
            to.line2(),
            to.city(),
            to.region(),
            to.postalCode(),
            to.country())
        .map(TextRule::presentOrNull)
        .filter(Objects::nonNull)
        .toList();
  }
}
