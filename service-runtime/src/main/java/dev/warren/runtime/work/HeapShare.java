package dev.warren.runtime.work;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Bounds how many bytes of large requests and batches are worked on at once. Small ones pass: the
 * number of threads bounds those.
 */
public final class HeapShare {
  // Parsed, rendered and encoded, a body takes some twenty times its size.
  private static final int SHARE_OF_HEAP = 64;
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final int totalKibibytes;
  private final Semaphore free;

  HeapShare() {
    totalKibibytes = (int) (Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP / 1024);
    free = new Semaphore(totalKibibytes, true);
  }

  /**
   * Waits for room. The very largest leave a quarter of the share to others.
   *
   * @throws BusyException if none comes free soon
   */
  public Room take(long bytes) {
    int kibibytes = (int) Math.min(bytes >> 10, totalKibibytes * 3L / 4);
    try {
      if (free.tryAcquire(kibibytes, PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
        return new Room(kibibytes);
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    throw new BusyException("too much large work is under way");
  }

  /** A part of the share that is taken. */
  public final class Room {
    private final AtomicInteger held;

    private Room(int kibibytes) {
      held = new AtomicInteger(kibibytes);
    }

    /** Gives back all but that much. */
    public void keep(long bytes) {
      int kept = (int) Math.min(bytes >> 10, held.get());
      free.release(held.getAndSet(kept) - kept);
    }
  }
}
