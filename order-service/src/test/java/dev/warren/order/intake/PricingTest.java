package dev.warren.order.intake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.warren.messages.order.NewOrder;
import dev.warren.runtime.http.Problem;
import dev.warren.runtime.json.Json;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PricingTest {
  /** An order with one of each price, and further fields. */
  static NewOrder order(String currency, String fields, String... prices) {
    String lines =
        Arrays.stream(prices)
            .map("{'sku': 'A', 'quantity': 1, 'unitPrice': %s}"::formatted)
            .collect(Collectors.joining(","));
    return Json.TOLERANT.readValue(
        "{%s 'customer': {'email': 'ada@example.com'}, 'currency': '%s', 'paymentTerms': 'invoice', 'lines': [%s]}"
            .formatted(fields, currency, lines)
            .replace('\'', '"'),
        NewOrder.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          GBP | ``                                          | 0.335 0.335 0.335 | 1.01
          GBP | ``                                          | 0.125             | 0.13
          GBP | ``                                          | 0                 | 0.00
          JPY | ``                                          | 100.5             | 101
          KWD | ``                                          | 1.2345            | 1.235
          EUR | 'shipping': 4.9, 'discount': 2, 'tax': 1.9, | 10                | 14.80
          EUR | 'tax': 1.9, 'taxIncluded': true,            | 10                | 10.00
          GBP | 'total': 1.02,                              | 0.335 0.335 0.335 | 1.02
          GBP | 'total': 0.99,                              | 0.333 0.333 0.333 | 0.99
          GBP | 'total': '10.000',                          | 10                | 10.00
          """)
  void settlesTheTotal(String currency, String fields, String prices, String total) {
    assertThat(Pricing.totalOf(order(currency, fields, prices.split(" ", -1)))).hasToString(total);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'total': 1.03,     | 0.335 0.335 0.335             | total differs
          'total': 10.01,    | 10                            | total differs
          'total': 1.005,    | 0.335 0.335 0.335             | total must have at most 2 decimals
          'discount': 10.01, | 10                            | discount must not be more
          ``                 | 99999999999999 99999999999999 | total must have at most 14 digits
          """)
  void refusesATotalThatCannotBeRight(String fields, String prices, String detail) {
    assertThatThrownBy(() -> Pricing.totalOf(order("GBP", fields, prices.split(" ", -1))))
        .isInstanceOfSatisfying(
            Problem.class,
            problem -> {
              assertThat(problem.getStatusCode().value()).isEqualTo(422);
              assertThat(problem.getBody().getDetail()).startsWith(detail);
            });
  }

  @Property(seed = "4", tries = 200)
  void roundsOnceAndAcceptsAShopThatRoundsEachLine(
      @ForAll @net.jqwik.api.constraints.Size(min = 1, max = 30)
          List<@IntRange(max = 9_999_999) Integer> tenThousandths) {
    String[] prices =
        tenThousandths.stream()
            .map(price -> BigDecimal.valueOf(price, 4).toPlainString())
            .toArray(String[]::new);
    long roundedOnce = (tenThousandths.stream().mapToLong(price -> price).sum() + 50) / 100;
    var roundedEach =
        BigDecimal.valueOf(tenThousandths.stream().mapToLong(price -> (price + 50) / 100).sum(), 2);

    assertThat(Pricing.totalOf(order("GBP", "", prices)).value())
        .isEqualTo(BigDecimal.valueOf(roundedOnce, 2));
    assertThat(Pricing.totalOf(order("GBP", "'total': " + roundedEach + ",", prices)).value())
        .isEqualTo(roundedEach);
  }
}
