package dev.warren.runtime.work;

import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * What a full pool does with one more task. The JDK's policies of these names drop tasks silently;
 * these cancel them, so that whoever waits for one is told.
 */
public enum RejectionPolicy implements RejectedExecutionHandler {
  ABORT,
  CALLER_RUNS,
  DISCARD,
  DISCARD_OLDEST;

  @Override
  public void rejectedExecution(Runnable task, ThreadPoolExecutor pool) {
    if (pool.isShutdown()) {
      throw new RejectedExecutionException("the executor has shut down");
    }
    switch (this) {
      case ABORT -> throw new RejectedExecutionException("the executor is full");
      case CALLER_RUNS -> task.run();
      case DISCARD -> discard(task);
      case DISCARD_OLDEST -> {
        Runnable oldest = pool.getQueue().poll();
        if (oldest == null) {
          discard(task);
        } else {
          discard(oldest);
          pool.execute(task);
        }
      }
    }
  }

  static void discard(Runnable task) {
    if (task instanceof Future<?> awaited) {
      awaited.cancel(false);
    }
  }
}
