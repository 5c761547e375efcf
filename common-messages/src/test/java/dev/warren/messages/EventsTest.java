package dev.warren.messages;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventsTest {
  @ParameterizedTest
  @CsvSource({
    "#, 14",
    "#.#, 14",
    "*.*, 14",
    "order.#, 10",
    "#.cancelled, 1",
    "order.paid.#, 1",
    "*, 0",
    "order, 0",
    "order.*.*, 0",
    "order.pa*, 0",
    "order., 0",
    "'', 0"
  })
  void patternsMatchAsOnATopicExchange(String pattern, int types) {
    assertThat(Events.matching(pattern)).hasSize(types);
  }
}
