package dev.warren.runtime.work;

import dev.warren.runtime.Causes;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;

/** A thread that runs a step when it is woken, and at the latest after an interval. */
public abstract class BackgroundLoop implements SmartLifecycle {
  private static final Duration REST_AFTER_FAILURE = Duration.ofSeconds(1);
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(5);

  private final Logger log = LoggerFactory.getLogger(getClass());
  private final String name;
  private final Phase phase;
  private final Duration interval;
  private final Semaphore wakeUps = new Semaphore(0);
  private final CountDownLatch stopAsked = new CountDownLatch(1);
  private volatile @Nullable Thread thread;
  private volatile @Nullable String lastFailure;

  protected BackgroundLoop(String name, Phase phase, Duration interval) {
    this.name = name;
    this.phase = phase;
    this.interval = interval;
  }

  /** Does what is due. After a failure it is called again, a second later. */
  protected abstract void step() throws Exception;

  /** Runs once, on the loop's thread, after the last step. */
  protected void finish() throws Exception {}

  /** Whether its thread is a virtual one, which takes turns without the kernel. */
  protected boolean isVirtual() {
    return false;
  }

  /** Why its last step failed, if it did. */
  public final Optional<String> trouble() {
    return Optional.ofNullable(lastFailure);
  }

  /** Asks for a step now. */
  public final void wake() {
    wakeUps.release();
  }

  /** Lets the loop end after its current step, without waiting for that. */
  public final void askToStop() {
    stopAsked.countDown();
    wake();
  }

  protected final boolean isStopping() {
    return stopAsked.getCount() == 0;
  }

  /** Waits for that long, or until the loop is asked to stop, which it then reports. */
  protected final boolean rest(Duration time) throws InterruptedException {
    return stopAsked.await(time.toNanos(), TimeUnit.NANOSECONDS);
  }

  private void awaitWakeUp(Duration time) {
    try {
      if (wakeUps.tryAcquire(time.toNanos(), TimeUnit.NANOSECONDS)) {
        wakeUps.drainPermits();
      }
    } catch (InterruptedException _) {
      askToStop();
    }
  }

  @Override
  public final void start() {
    Thread.Builder kind = isVirtual() ? Thread.ofVirtual() : Thread.ofPlatform().daemon();
    Thread started = kind.name(name).unstarted(this::loop);
    thread = started;
    started.start();
  }

  @Override
  public final void stop() {
    askToStop();
    var running = thread;
    thread = null;
    try {
      if (running != null) {
        running.join(STOP_TIMEOUT);
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public final boolean isRunning() {
    return thread != null;
  }

  @Override
  public final int getPhase() {
    return phase.number();
  }

  private void loop() {
    try {
      while (!isStopping()) {
        if (tryStep()) {
          awaitWakeUp(interval);
        } else {
          rest(REST_AFTER_FAILURE);
        }
      }
      finish();
    } catch (Exception e) {
      log.warn("Stopped with work left for the next start: {}", Causes.describe(e));
    }
  }

  private boolean tryStep() {
    try {
      step();
      if (lastFailure != null) {
        log.info("Working again");
      }
      lastFailure = null;
      return true;
    } catch (Exception | Error e) {
      String failure = Causes.describe(e);
      if (!failure.equals(lastFailure)) {
        log.warn("Held up, and trying again every second: {}", failure);
      }
      lastFailure = failure;
      return false;
    }
  }
}
