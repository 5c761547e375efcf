package dev.warren.runtime.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A pool of one thread, which is busy, and a queue of one, which is full. */
class WorkersTest {
  private final CountDownLatch gate = new CountDownLatch(1);
  private Workers workers;
  private CompletableFuture<String> running;
  private CompletableFuture<String> queued;

  @AfterEach
  void stop() {
    gate.countDown();
    workers.stop();
  }

  @ParameterizedTest
  @CsvSource({
    "ABORT,          worker-1, turned away",
    "DISCARD,        worker-1, turned away",
    "DISCARD_OLDEST, turned away, worker-1",
    "CALLER_RUNS,    worker-1, caller"
  })
  void everyCallerLearnsWhatBecameOfItsTask(RejectionPolicy policy, String older, String newer) {
    fillPool(policy, true);

    CompletableFuture<String> extra = call(WorkersTest::threadName);
    await().until(() -> extra.isDone() || queued.isDone());
    gate.countDown();

    assertThat(List.of(running.join(), queued.join(), extra.join()))
        .containsExactly("worker-1", older, newer);
  }

  @Test
  void aShutdownThatWaitsFinishesWhatIsQueued() {
    fillPool(RejectionPolicy.CALLER_RUNS, true);

    var stopped = CompletableFuture.runAsync(workers::stop);
    await().until(() -> !workers.isRunning());
    gate.countDown();
    stopped.join();

    assertThat(queued.join()).isEqualTo("worker-1");
    assertThat(call(WorkersTest::threadName).join()).isEqualTo("turned away");
  }

  @Test
  void aShutdownThatDoesNotWaitTellsThoseItAbandons() {
    fillPool(RejectionPolicy.ABORT, false);

    workers.stop();

    assertThat(running.join()).isEqualTo("interrupted");
    assertThat(queued.join()).isEqualTo("turned away");
  }

  private void fillPool(RejectionPolicy policy, boolean waitOnShutdown) {
    var settings =
        new AsyncSettings(1, 1, 1, "worker-", false, false, 60, policy, waitOnShutdown, 30);
    var executor =
        new WorkConfiguration().applicationTaskExecutor(settings, new SimpleMeterRegistry());
    executor.initialize();
    workers = new Workers(executor, settings);
    running = call(this::waitAtGate);
    await().until(() -> executor.getActiveCount() == 1);
    queued = call(WorkersTest::threadName);
    await().until(() -> executor.getQueueSize() == 1);
  }

  private CompletableFuture<String> call(Supplier<String> task) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return workers.call(task);
          } catch (BusyException _) {
            return "turned away";
          }
        },
        caller -> new Thread(caller, "caller").start());
  }

  private String waitAtGate() {
    try {
      gate.await();
      return threadName();
    } catch (InterruptedException _) {
      return "interrupted";
    }
  }

  private static String threadName() {
    return Thread.currentThread().getName();
  }
}
