package dev.warren.runtime.json;

import java.util.Currency;
import java.util.Locale;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;

/** Reads an ISO 4217 code in any letter case: payment providers write it small. */
final class CurrencyReader extends ValueDeserializer<Currency> {
  @Override
  public Currency deserialize(JsonParser parser, DeserializationContext context) {
    try {
      return Currency.getInstance(parser.getString().strip().toUpperCase(Locale.ROOT));
    } catch (IllegalArgumentException _) {
      return context.reportInputMismatch(Currency.class, "not a currency");
    }
  }
}
