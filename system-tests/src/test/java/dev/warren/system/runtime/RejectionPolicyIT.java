package dev.warren.system.runtime;

import static dev.warren.system.runtime.LoyaltyService.AWARDS;
import static dev.warren.system.runtime.LoyaltyService.DATABASE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.warren.messages.Route;
import dev.warren.system.harness.Queues;
import dev.warren.system.harness.Sandbox;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RejectionPolicyIT {
  private static final int MESSAGES = 200;

  /** Twelve consumers share one thread and a queue of one, and the thread starts out stuck. */
  @ParameterizedTest
  @ValueSource(strings = {"ABORT", "CALLER_RUNS", "DISCARD", "DISCARD_OLDEST"})
  void noPolicyLosesOrStrandsAMessageOrUsesAnAttempt(String policy) {
    var attempts = ConcurrentHashMap.<Integer>newKeySet();
    try (var sandbox = new Sandbox(policy.toLowerCase(Locale.ROOT))) {
      Queues queues = sandbox.queues();
      try (var service =
          LoyaltyService.start(
              sandbox,
              "async.rejected-execution-handler=" + policy,
              "async.core-pool-size=1",
              "async.queue-capacity=1",
              "consumer.count=4",
              "consumer.prefetch=20")) {
        Counter rejections =
            service.getBean(MeterRegistry.class).counter("warren.executor.rejections");
        service.getBean(LoyaltyService.Award.class).afterWriting =
            envelope -> {
              attempts.add(envelope.attempt());
              await()
                  .pollInSameThread()
                  .pollDelay(Duration.ZERO)
                  .until(() -> rejections.count() >= 2);
            };
        await().until(() -> queues.consumers(AWARDS) == 4);

        queues.publish(
            Route.COMMANDS,
            "points.award",
            IntStream.range(0, MESSAGES).mapToObj(i -> RuntimeIT.typed("m" + i)).toList());

        await().until(() -> sandbox.count(DATABASE, "effect") >= 3 * MESSAGES);
        assertThat(rejections.count()).isGreaterThanOrEqualTo(2);
      }

      // With the service gone, anything that it had left unacknowledged would be back in a queue.
      assertThat(queues.describe())
          .isNotEmpty()
          .allMatch(queue -> queues.ready(queue.path("name").asString()) == 0);
      assertThat(
              sandbox.database(DATABASE).sql("select what from effect").query(String.class).list())
          .hasSize(3 * MESSAGES)
          .doesNotHaveDuplicates();
      assertThat(attempts).containsExactly(1);
    }
  }
}
