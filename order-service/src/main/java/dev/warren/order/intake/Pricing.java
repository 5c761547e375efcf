package dev.warren.order.intake;

import dev.warren.messages.order.NewOrder;
import dev.warren.messages.order.OrderLine;
import dev.warren.messages.value.Amount;
import dev.warren.runtime.http.Problem;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settles an order's total. */
final class Pricing {
  private static final BigDecimal HALF = new BigDecimal("0.5");

  private Pricing() {}

  /**
   * Lines + shipping - discount + tax (unless included), rounded once, half up. The shop's own
   * total prevails where rounding each line could explain the difference: it is what was charged.
   */
  static Amount totalOf(NewOrder order) {
    int decimals = order.currency().getDefaultFractionDigits();
    BigDecimal exact =
        OrderLine.exactTotal(order.lines())
            .add(valueOf(order.shipping()))
            .subtract(valueOf(order.discount()))
            .add(Boolean.TRUE.equals(order.taxIncluded()) ? BigDecimal.ZERO : valueOf(order.tax()));
    BigDecimal rounded = exact.setScale(decimals, RoundingMode.HALF_UP);
    Amount stated = order.total();
    if (stated != null && isWithinRounding(stated.value(), exact, order)) {
      return new Amount(inMinorUnits(stated.value(), decimals));
    }
    if (rounded.signum() < 0) {
      throw Problem.unprocessable("discount", "must not be more than the rest of the order");
    }
    if (stated != null) {
      throw Problem.unprocessable(
          "total", "differs from the sum of the order, which is " + rounded.toPlainString());
    }
    try {
      return new Amount(rounded);
    } catch (IllegalArgumentException e) {
      throw Problem.unprocessable("total", String.valueOf(e.getMessage()));
    }
  }

  /** Half a minor unit for each line, and for each other amount that has a fraction of one. */
  private static boolean isWithinRounding(BigDecimal stated, BigDecimal exact, NewOrder order) {
    int decimals = order.currency().getDefaultFractionDigits();
    long roundings =
        order.lines().size()
            + Stream.of(valueOf(order.shipping()), valueOf(order.discount()), valueOf(order.tax()))
                .filter(value -> hasMoreDecimals(value, decimals))
                .count();
    BigDecimal tolerance = BigDecimal.valueOf(roundings, decimals).multiply(HALF);
    return stated.subtract(exact).abs().compareTo(tolerance) <= 0;
  }

  private static BigDecimal inMinorUnits(BigDecimal total, int decimals) {
    if (hasMoreDecimals(total, decimals)) {
      throw Problem.unprocessable(
          "total", "must have at most " + decimals + " decimals in this currency");
    }
    return total.setScale(decimals);
  }

  private static boolean hasMoreDecimals(BigDecimal value, int decimals) {
    return value.stripTrailingZeros().scale() > decimals;
  }

  private static BigDecimal valueOf(@Nullable Amount amount) {
    return amount == null ? BigDecimal.ZERO : amount.value();
  }
}
