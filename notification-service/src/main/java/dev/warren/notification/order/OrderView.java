package dev.warren.notification.order;

import static java.util.Objects.requireNonNullElse;

import dev.warren.messages.order.Address;
import dev.warren.messages.order.OrderDetails;
import dev.warren.messages.order.OrderLine;
import dev.warren.messages.value.Amount;
import java.text.NumberFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An order as templates see it, with every amount written out. Public for FreeMarker. */
public record OrderView(
    String number,
    @Nullable String customerName,
    List<Line> lines,
    List<Line> shortLines,
    List<Sum> sums,
    String total,
    @Nullable String includedTax,
    List<String> address) {

  /** One line. The SKU is absent where it has to serve as the title. */
  public record Line(
      String title, @Nullable String sku, String quantity, String unitPrice, String total) {}

  /** A row between the lines and the total. */
  public record Sum(String label, String amount) {}

  static OrderView of(UUID id, OrderDetails order, Set<String> shortSkus) {
    NumberFormat money = NumberFormat.getCurrencyInstance(Locale.UK);
    money.setCurrency(order.currency());
    money.setMinimumFractionDigits(order.currency().getDefaultFractionDigits());
    money.setMaximumFractionDigits(Amount.MAX_DECIMALS);

    var lines = new ArrayList<Line>();
    var shortLines = new ArrayList<Line>();
    for (OrderLine each : order.lines()) {
      Line line = line(each, money);
      lines.add(line);
      if (shortSkus.contains(each.sku())) {
        shortLines.add(line);
      }
    }
    Amount tax = order.tax();
    boolean taxIncluded = Boolean.TRUE.equals(order.taxIncluded());
    return new OrderView(
        requireNonNullElse(order.reference(), id.toString()),
        present(order.customer().name()),
        lines,
        shortLines,
        sums(order, taxIncluded, money),
        money.format(order.total().value()),
        taxIncluded && tax != null ? money.format(tax.value()) : null,
        addressLines(order.shippingAddress()));
  }

  private static Line line(OrderLine line, NumberFormat money) {
    String name = present(line.name());
    return new Line(
        requireNonNullElse(name, line.sku()),
        name == null ? null : line.sku(),
        String.valueOf(line.quantity()),
        money.format(line.unitPrice().value()),
        money.format(line.exactTotal()));
  }

  private static List<Sum> sums(OrderDetails order, boolean taxIncluded, NumberFormat money) {
    var sums = new ArrayList<Sum>();
    if (order.shipping() != null) {
      sums.add(new Sum("Shipping", money.format(order.shipping().value())));
    }
    if (order.discount() != null && order.discount().value().signum() > 0) {
      sums.add(new Sum("Discount", money.format(order.discount().value().negate())));
    }
    if (order.tax() != null && !taxIncluded) {
      sums.add(new Sum("Tax", money.format(order.tax().value())));
    }
    if (!sums.isEmpty()) {
      sums.add(0, new Sum("Subtotal", money.format(OrderLine.exactTotal(order.lines()))));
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
        .map(OrderView::present)
        .filter(Objects::nonNull)
        .toList();
  }

  private static @Nullable String present(@Nullable String text) {
    return text == null || text.isBlank() ? null : text.strip();
  }
}
