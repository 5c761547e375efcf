package dev.warren.messages.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class AmountTest {
  private static Amount read(String json) {
    return JsonMapper.shared().readValue(json, Amount.class);
  }

  @Property(seed = "1", tries = 300)
  void readsTheSameExactValueFromAStringAndFromANumber(
      @ForAll @LongRange(max = 99_999_999_999_999L) long digits,
      @ForAll @IntRange(max = 4) int decimals) {
    String text = BigDecimal.valueOf(digits, decimals).toPlainString();

    assertThat(read(text)).isEqualTo(read('"' + text + '"'));
    assertThat(JsonMapper.shared().writeValueAsString(read(text))).isEqualTo('"' + text + '"');
  }

  @ParameterizedTest
  @CsvSource({"2.550000, 2.5500", "1e2, 100", "0e999999999, 0", "0e-999999999, 0.0000"})
  void takesOtherSpellingsOfAnAmount(String json, String expected) {
    assertThat(read(json)).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1e999999999     | digits before
          "1e999999999"   | digits before
          1e-999999999    | at most 4 decimals
          1e99999999999   | decimal amount
          2.55001         | at most 4 decimals
          -1              | negative
          "2,55"          | decimal amount
          "NaN"           | decimal amount
          true            | decimal amount
          [1]             | decimal amount
          """)
  void refusesWhatIsNoAmountAndSaysWhy(String json, String rule) {
    assertThatThrownBy(() -> read(json))
        .isInstanceOf(InvalidValueException.class)
        .hasMessageContaining(rule);
  }
}
