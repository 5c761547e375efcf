package dev.warren.memory;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Has the old generation collected when it is much larger than what last survived there. Left
 * alone, Java 25's serial collector lets garbage fill the whole heap first.
 */
public final class HeapTrim implements AutoCloseable {
  private static final long HARMLESS_BYTES = 80 << 20;

  private static final List<MemoryPoolMXBean> OLD_GENERATION =
      ManagementFactory.getMemoryPoolMXBeans().stream()
          .filter(pool -> pool.getName().equals("Tenured Gen"))
          .toList();

  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().daemon().name("heap-trim").factory());

  HeapTrim() {
    var _ = timer.scheduleWithFixedDelay(HeapTrim::trim, 1, 1, TimeUnit.SECONDS);
  }

  @Override
  public void close() {
    timer.close();
  }

  static void trim() {
    for (MemoryPoolMXBean pool : OLD_GENERATION) {
      long survived = pool.getCollectionUsage().getUsed();
      if (pool.getUsage().getUsed() > Math.max(HARMLESS_BYTES, survived * 5 / 4)) {
        System.gc();
      }
    }
  }
}
