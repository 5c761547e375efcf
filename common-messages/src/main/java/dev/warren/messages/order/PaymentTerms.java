package dev.warren.messages.order;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** When an order is paid for. */
public enum PaymentTerms {
  INVOICE,
  UPFRONT;

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
