package dev.warren.order.processing;

import dev.warren.messages.order.ProcessOrder;
import dev.warren.runtime.broker.Bundles;
import dev.warren.runtime.http.Problem;
import dev.warren.runtime.outbox.OutboxWatch;
import dev.warren.runtime.watch.QueueWatch;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/**
 * Holds intake back while orders come faster than they are decided: four get in for every five
 * decisions, until the backlog has shrunk. While none are decided, as in a broker outage, that is
 * no overload, and all get in.
 */
@Component
public class Pace {
  public static final String BEHIND = "orders come faster than they are decided";

  private static final int COST_OF_AN_ORDER = 5;
  private static final int GAIN_OF_A_DECISION = 4;
  private static final int MAX_SAVED = 500 * COST_OF_AN_ORDER;
  private static final Duration PATIENCE = Duration.ofSeconds(2);
  private static final Duration STANDSTILL = Duration.ofMillis(1500);

  private final Semaphore credit = new Semaphore(0, true);
  private final AtomicInteger batchesUnderWay = new AtomicInteger();
  private final int maxBacklog;
  private final OutboxWatch outbox;
  private final QueueWatch queues;
  private final Counter refusals;
  private volatile long lastDecision = System.nanoTime() - STANDSTILL.toNanos();

  Pace(
      @Value("${intake.max-backlog}") int maxBacklog,
      OutboxWatch outbox,
      QueueWatch queues,
      MeterRegistry meters) {
    if (maxBacklog < 1) {
      throw new IllegalArgumentException("INTAKE_MAX_BACKLOG must be positive");
    }
    this.maxBacklog = maxBacklog;
    this.outbox = outbox;
    this.queues = queues;
    this.refusals = meters.counter("warren.requests.refused", "cause", "backlog");
  }

  /** Returns when it is a new order's turn, or throws the {@link Problem} if that takes long. */
  public void awaitTurn() {
    if (!tryTurn()) {
      refusals.increment();
      throw Problem.busy(HttpStatus.TOO_MANY_REQUESTS, BEHIND);
    }
  }

  /** The same for an order that can come again by itself. */
  public boolean tryTurn() {
    return !isBehind() || awaitCredit() || !isBehind();
  }

  /** Runs a batch of decisions. However slow it is, it is no standstill. */
  void whileDeciding(int count, Runnable batch) {
    batchesUnderWay.incrementAndGet();
    try {
      batch.run();
    } finally {
      lastDecision = System.nanoTime();
      batchesUnderWay.decrementAndGet();
    }
    if (credit.availablePermits() < MAX_SAVED) {
      credit.release(count * GAIN_OF_A_DECISION);
    }
  }

  /** Whether orders have to wait for their turn. A bundle of commands counts as full. */
  public boolean isBehind() {
    return outbox.due() + queues.depthOf(ProcessOrder.class) * Bundles.MAX_COMMANDS > maxBacklog
        && (batchesUnderWay.get() > 0 || System.nanoTime() - lastDecision < STANDSTILL.toNanos());
  }

  private boolean awaitCredit() {
    try {
      return credit.tryAcquire(COST_OF_AN_ORDER, PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
