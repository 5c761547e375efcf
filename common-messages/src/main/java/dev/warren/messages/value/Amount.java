package dev.warren.messages.value;

import com.fasterxml.jackson.annotation.JsonValue;
import java.math.BigDecimal;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;

/** An exact amount of money in major units. In JSON a string; a number is read too. */
@JsonDeserialize(using = Amount.Reader.class)
public record Amount(BigDecimal value) {
  public static final int MAX_DECIMALS = 4;
  public static final int MAX_WHOLE_DIGITS = 14;
  private static final int MAX_TEXT_LENGTH = 64;

  public Amount {
    // Judged by digit counts alone: arithmetic on 1e999999999 would not end.
    if (value.signum() < 0) {
      throw new IllegalArgumentException("must not be negative");
    }
    if (value.signum() > 0 && (long) value.precision() - value.scale() > MAX_WHOLE_DIGITS) {
      throw new IllegalArgumentException(
          "must have at most " + MAX_WHOLE_DIGITS + " digits before the decimal point");
    }
    if (value.scale() > MAX_DECIMALS && value.stripTrailingZeros().scale() > MAX_DECIMALS) {
      throw new IllegalArgumentException("must have at most " + MAX_DECIMALS + " decimals");
    }
    value = value.setScale(Math.clamp(value.scale(), 0, MAX_DECIMALS));
  }

  public boolean exceeds(Amount other) {
    return value.compareTo(other.value) > 0;
  }

  @JsonValue
  @Override
  public String toString() {
    return value.toPlainString();
  }

  static final class Reader extends ValueDeserializer<Amount> {
    @Override
    public Amount deserialize(JsonParser parser, DeserializationContext context) {
      try {
        if (parser.currentToken().isScalarValue() && parser.getStringLength() <= MAX_TEXT_LENGTH) {
          return new Amount(new BigDecimal(parser.getString().strip()));
        }
        throw new NumberFormatException();
      } catch (NumberFormatException _) {
        throw InvalidValueException.at(parser, "must be a decimal amount such as \"12.50\"");
      } catch (IllegalArgumentException e) {
        throw InvalidValueException.at(parser, String.valueOf(e.getMessage()));
      }
    }
  }
}
