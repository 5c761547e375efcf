package dev.warren.runtime.work;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.time.Duration;
import java.util.List;

/**
 * Has the old generation collected when it is much larger than what last survived there. Left
 * alone, Java 25's serial collector lets garbage fill the whole heap first.
 */
final class HeapTrim extends BackgroundLoop {
  private static final long HARMLESS_BYTES = 80 << 20;

  private final List<MemoryPoolMXBean> oldGeneration =
      ManagementFactory.getMemoryPoolMXBeans().stream()
          .filter(pool -> pool.getName().equals("Tenured Gen"))
          .toList();

  HeapTrim() {
    super("heap-trim", Phase.PUBLISHING, Duration.ofSeconds(1));
  }

  @Override
  protected void step() {
    for (MemoryPoolMXBean pool : oldGeneration) {
      long survived = pool.getCollectionUsage().getUsed();
      if (pool.getUsage().getUsed() > Math.max(HARMLESS_BYTES, survived * 5 / 4)) {
        System.gc();
      }
    }
  }
}
