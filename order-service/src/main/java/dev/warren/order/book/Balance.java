package dev.warren.order.book;

import static java.math.BigDecimal.ZERO;

import dev.warren.messages.order.OrderDetails;
import dev.warren.messages.order.OrderLine;
import dev.warren.messages.order.Shipment;
import dev.warren.messages.value.Amount;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.Function;

/**
 * An order's money. It follows from sums alone, so the order in which payments arrive is no matter.
 *
 * @param amountOwed the total or, once the order is called off, the share of it that has shipped
 */
public record Balance(
    Balance.Status paymentStatus,
    Amount amountOwed,
    Amount amountPaid,
    Amount amountRefunded,
    Amount refundDue) {
  /** How an order's payments compare with what is owed. */
  public enum Status {
    UNPAID,
    PARTLY_PAID,
    PAID,
    REFUND_DUE,
    PARTLY_REFUNDED,
    REFUNDED
  }

  static Balance of(
      OrderStatus status, OrderDetails order, List<Payment> payments, List<Shipment> shipments) {
    int decimals = order.currency().getDefaultFractionDigits();
    BigDecimal total = order.total().value();
    BigDecimal owed = status.isCalledOff() ? shippedShare(order, shipments) : total;
    BigDecimal paid = sum(payments, Payment.Outcome.CAPTURED);
    BigDecimal refunded = sum(payments, Payment.Outcome.REFUNDED);
    Function<BigDecimal, Amount> amount =
        value -> new Amount(value.setScale(decimals, RoundingMode.HALF_UP));
    BigDecimal kept = paid.subtract(refunded);
    BigDecimal excess = kept.subtract(amount.apply(owed).value());
    Status standing;
    if (excess.signum() > 0) {
      standing = Status.REFUND_DUE;
    } else if (refunded.signum() > 0 && kept.signum() <= 0) {
      standing = Status.REFUNDED;
    } else if (refunded.signum() > 0) {
      standing = kept.compareTo(total) < 0 ? Status.PARTLY_REFUNDED : Status.PAID;
    } else if (paid.signum() > 0) {
      standing = excess.signum() < 0 ? Status.PARTLY_PAID : Status.PAID;
    } else {
      standing = total.signum() == 0 ? Status.PAID : Status.UNPAID;
    }
    return new Balance(
        standing,
        amount.apply(owed),
        amount.apply(paid),
        amount.apply(refunded),
        amount.apply(excess.max(ZERO)));
  }

  /** Whether the customer has nothing left to pay. */
  public boolean covers() {
    return amountPaid.value().subtract(amountRefunded.value()).compareTo(amountOwed.value()) >= 0;
  }

  /** All of the shipping, and of the rest as much as the shipped lines are of all lines. */
  private static BigDecimal shippedShare(OrderDetails order, List<Shipment> shipments) {
    if (shipments.isEmpty()) {
      return ZERO;
    }
    BigDecimal total = order.total().value();
    BigDecimal allLines = OrderLine.exactTotal(order.lines());
    if (allLines.signum() == 0) {
      return total;
    }
    BigDecimal shippedLines =
        shipments.stream()
            .flatMap(shipment -> shipment.lines().stream())
            .map(part -> order.partOf(part).exactTotal())
            .reduce(ZERO, BigDecimal::add);
    BigDecimal shipping = order.shipping() == null ? ZERO : order.shipping().value().min(total);
    return total
        .subtract(shipping)
        .multiply(shippedLines)
        .divide(allLines, MathContext.DECIMAL128)
        .add(shipping);
  }

  private static BigDecimal sum(List<Payment> payments, Payment.Outcome outcome) {
    return payments.stream()
        .filter(payment -> payment.outcome() == outcome)
        .map(payment -> payment.amount().value())
        .reduce(ZERO, BigDecimal::add);
  }
}
