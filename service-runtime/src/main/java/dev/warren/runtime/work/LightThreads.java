package dev.warren.runtime.work;

import java.util.concurrent.ThreadFactory;
import org.springframework.core.task.VirtualThreadTaskExecutor;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Makes threads for work that waits often. Virtual ones take turns without the kernel. */
public final class LightThreads {
  // Before, a virtual thread that waits within a synchronized block keeps its processor.
  private static final int FIRST_SUITABLE_JAVA = 24;

  private LightThreads() {}

  public static ThreadFactory named(String prefix) {
    if (Runtime.version().feature() >= FIRST_SUITABLE_JAVA) {
      return new VirtualThreadTaskExecutor(prefix).getVirtualThreadFactory();
    }
    var daemons = new CustomizableThreadFactory(prefix);
    daemons.setDaemon(true);
    return daemons;
  }
}
