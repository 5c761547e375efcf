package dev.warren.runtime.json;

import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;

/** Reads 6 also as {@code 6.0} or {@code "6"}, which is how forms and some languages write it. */
final class WholeNumberReader<N extends Number> extends ValueDeserializer<N> {
  // No exponent, and too few decimals for "1.000", which may be a thousand.
  private static final Pattern WHOLE = Pattern.compile(" *(-?\\d{1,30})(\\.00?)? *");

  private final Class<N> type;
  private final Function<String, N> parse;

  WholeNumberReader(Class<N> type, Function<String, N> parse) {
    this.type = type;
    this.parse = parse;
  }

  @Override
  public N deserialize(JsonParser parser, DeserializationContext context) {
    if (parser.hasToken(JsonToken.VALUE_NUMBER_INT)) {
      return parse.apply(parser.getString());
    }
    Matcher whole = WHOLE.matcher(parser.currentToken().isScalarValue() ? parser.getString() : "");
    return whole.matches()
        ? parse.apply(whole.group(1))
        : context.reportInputMismatch(type, "not a whole number");
  }
}
