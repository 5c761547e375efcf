package dev.warren.password.credential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.warren.runtime.work.BusyException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HashingTest {
  @Test
  void aFloodRunsOnItsShareOfThreadsAndTheExcessIsTurnedAway() throws Exception {
    var hashing = new Hashing(new PasswordSettings(15, 2));
    var release = new CompletableFuture<String>();
    var begun = new AtomicInteger();
    var turnedAway = new AtomicInteger();
    Runnable caller =
        () -> {
          try {
            hashing.run(() -> begun.incrementAndGet() + release.join());
          } catch (BusyException _) {
            turnedAway.incrementAndGet();
          }
        };
    List<Thread> flood = Stream.generate(() -> new Thread(caller)).limit(100).toList();
    flood.forEach(Thread::start);

    await().until(() -> turnedAway.get() >= 34 && begun.get() > 1);
    assertThat(begun).hasValue(2);
    release.complete("");
    for (Thread thread : flood) {
      thread.join();
    }

    assertThat(begun.get() + turnedAway.get()).isEqualTo(100);
    assertThat(hashing.run(() -> "room again")).isEqualTo("room again");
  }

  @Test
  void aHashLeavesTheVirtualThreadsTheirProcessors() throws Exception {
    var hashing = new Hashing(new PasswordSettings(15, 2));

    try (var requests = Executors.newVirtualThreadPerTaskExecutor()) {
      assertThat(requests.submit(() -> hashing.run(Thread::currentThread)).get().isVirtual())
          .isFalse();
    }
  }
}
