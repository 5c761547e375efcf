package dev.warren.launcher.drill;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TallyTest {
  @Test
  void tooFewAreLostTooManyDoubledAndAnyOfNoneUnexpected() {
    var tally = new Tally("mails");
    tally.expect("in range", 1, 0, 1);
    assertThat(tally.breaches()).isEmpty();

    tally.expect("missing", 0, 1, 1);
    tally.expect("thrice", 3, 1, 1);
    tally.expect("stray", 3, 0, 0);

    assertThat(tally.toString()).matches("mails +0 +0 +1 +2 +3");
    assertThat(tally.breaches()).hasSize(3);
  }

  @Test
  void aMailUnderItsFirstIdIsARepeatAndUnderAnotherADouble() {
    var arrivals = new Arrivals();

    Stream.of("<a>", "<a>", "<b>")
        .forEach(id -> arrivals.mail("o7@drill.example", "Order 7 is confirmed", id));

    assertThat(arrivals.mails.repeats()).hasSize(1);
    assertThat(arrivals.mails.distinct("o7@drill.example", "confirmed")).isEqualTo(2);
  }
}
