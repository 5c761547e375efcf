package dev.warren.password.credential;

import dev.warren.runtime.work.BusyException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Bounds the processor time and memory that passwords can take, and the wait for them. */
@Component
public class Hashing {
  private static final Duration MAX_WAIT = Duration.ofSeconds(5);
  // Well below the web server's threads, so that other calls go on during a flood.
  private static final int MAX_WAITING = 64;

  private final Semaphore admitted;
  private final Semaphore running;
  // Nothing preempts a request's virtual thread, so a hash there would hold up all other requests.
  private final Executor threads =
      Executors.newCachedThreadPool(Thread.ofPlatform().daemon().name("hashing-", 1).factory());

  Hashing(PasswordSettings settings) {
    admitted = new Semaphore(settings.threads() + MAX_WAITING);
    running = new Semaphore(settings.threads(), true);
  }

  /** Throws {@link BusyException}, without running the work, if its turn does not come soon. */
  public <T> T run(Supplier<T> work) {
    if (!admitted.tryAcquire()) {
      throw busy();
    }
    try {
      awaitTurn();
      try {
        return CompletableFuture.supplyAsync(work, threads).join();
      } catch (CompletionException e) {
        throw e.getCause() instanceof RuntimeException failure ? failure : e;
      } finally {
        running.release();
      }
    } finally {
      admitted.release();
    }
  }

  private void awaitTurn() {
    try {
      if (running.tryAcquire(MAX_WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
        return;
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    throw busy();
  }

  private static BusyException busy() {
    return new BusyException("too many passwords are waiting to be hashed");
  }
}
