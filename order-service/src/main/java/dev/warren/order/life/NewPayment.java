package dev.warren.order.life;

import dev.warren.messages.value.Amount;
import dev.warren.messages.value.Text;
import dev.warren.order.book.Order;
import dev.warren.order.book.Payment;
import dev.warren.runtime.http.Problem;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.Currency;
import java.util.Optional;

/** The body of {@code POST /api/v1/orders/{id}/payments}. */
record NewPayment(
    @Text(max = 200, blank = false) String transactionId,
    Payment.Outcome outcome,
    Amount amount,
    Currency currency) {
  private static final int MAX_PAYMENTS = 1000;
  private static final int MAX_FAILURES_KEPT = 100;

  NewPayment {
    transactionId = transactionId.strip();
  }

  /** The payment to record, unless it adds nothing. Throws if it does not fit the order. */
  Optional<Payment> newTo(Order order, Instant now) {
    var payment =
        new Payment(transactionId, outcome, inMinorUnitsOf(order.details().currency()), now);
    Optional<Payment> earlier = order.payments().stream().filter(payment::isSameAs).findAny();
    if (earlier.isPresent() && !earlier.get().amount().equals(payment.amount())) {
      throw Problem.unprocessable(
          "transactionId",
          "was already %s with the amount %s; give each charge and each refund its own id"
              .formatted(outcome, earlier.get().amount()));
    }
    // Someone who tries out stolen cards must not use up the room for a real payment.
    boolean surplus =
        outcome == Payment.Outcome.FAILED && order.payments().size() >= MAX_FAILURES_KEPT;
    if (earlier.isPresent() || surplus) {
      return Optional.empty();
    }
    if (order.payments().size() >= MAX_PAYMENTS) {
      throw Problem.unprocessable(
          "transactionId", "is one too many: an order holds " + MAX_PAYMENTS + " payments");
    }
    try {
      var _ = order.with(payment).balance();
    } catch (IllegalArgumentException e) {
      throw Problem.unprocessable("amount", "makes the sum too large, which " + e.getMessage());
    }
    return Optional.of(payment);
  }

  private Amount inMinorUnitsOf(Currency expected) {
    if (!currency.equals(expected)) {
      throw Problem.unprocessable("currency", "must be the order's, which is " + expected);
    }
    int decimals = currency.getDefaultFractionDigits();
    try {
      return new Amount(amount.value().setScale(decimals, RoundingMode.UNNECESSARY));
    } catch (ArithmeticException _) {
      throw Problem.unprocessable(
          "amount", "must have at most " + decimals + " decimals in this currency");
    }
  }
}
