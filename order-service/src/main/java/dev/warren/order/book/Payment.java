package dev.warren.order.book;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.warren.messages.value.Amount;
import java.time.Instant;
import java.util.Locale;

/** One charge or refund, as the payment provider reported it. */
public record Payment(
    String transactionId, Payment.Outcome outcome, Amount amount, Instant recordedAt) {
  /** What the provider did. */
  public enum Outcome {
    CAPTURED,
    FAILED,
    REFUNDED;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Providers reuse an id for a second try at a charge, and for the refund of one. */
  public boolean isSameAs(Payment other) {
    return transactionId.equals(other.transactionId) && outcome == other.outcome;
  }
}
