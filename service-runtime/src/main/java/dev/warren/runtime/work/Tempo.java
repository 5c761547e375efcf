package dev.warren.runtime.work;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Lets batches grow when they come thick and fast. Left alone, a loop spends all spare processor
 * time on more and smaller commits, and the work behind it queues up. A lone item never waits, and
 * below one item for each {@code perItem} the rests die away.
 */
public record Tempo(Duration perItem, Duration most) {
  /** For a loop whose callers must not wait. */
  public static final Tempo FLAT_OUT = new Tempo(Duration.ZERO, Duration.ZERO);

  /** Returns when the next batch may begin. The time that this one took counts toward that. */
  public void restAfter(int items, long startNanos) {
    LockSupport.parkNanos(
        startNanos + Math.min((items - 1) * perItem.toNanos(), most.toNanos()) - System.nanoTime());
  }
}
