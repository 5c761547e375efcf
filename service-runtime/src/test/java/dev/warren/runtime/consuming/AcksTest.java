package dev.warren.runtime.consuming;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AcksTest {
  private static final Duration NEVER = Duration.ofDays(1);

  private final List<Long> sent = new ArrayList<>();

  @Test
  void noMoreThanAQuarterOfThePrefetchStaysOwed() throws IOException {
    settle(new Acks(sent::add, 16, NEVER), 12);

    assertThat(sent).containsExactly(5L, 10L);
  }

  @Test
  void aPrefetchOfOneIsFreedAtOnce() throws IOException {
    settle(new Acks(sent::add, 1, NEVER), 3);

    assertThat(sent).containsExactly(1L, 2L, 3L);
  }

  @Test
  void theLastFewGoInTimeAndOnlyOnce() throws IOException {
    var acks = new Acks(sent::add, 16, Duration.ofMillis(50));
    acks.oweUpTo(2);

    await()
        .until(() -> {
          acks.sendIfDue();
          return !sent.isEmpty();
        });
    acks.send();

    assertThat(sent).containsExactly(2L);
  }

  private static void settle(Acks acks, int deliveries) throws IOException {
    for (long tag = 1; tag <= deliveries; tag++) {
      acks.oweUpTo(tag);
      acks.sendIfDue();
    }
  }
}
