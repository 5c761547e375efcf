package dev.warren.runtime.work;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.springframework.context.SmartLifecycle;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/** Runs the service's work on its executor, and tells the caller if that never happened. */
public final class Workers implements SmartLifecycle {
  private final ThreadPoolTaskExecutor executor;
  private final boolean virtual;

  Workers(ThreadPoolTaskExecutor executor, AsyncSettings settings) {
    this.executor = executor;
    this.virtual = settings.virtualThreads();
  }

  public boolean areVirtual() {
    return virtual;
  }

  /**
   * Runs a task and waits for it to end.
   *
   * @throws BusyException if it was rejected, discarded or abandoned
   */
  public <T> T call(Supplier<T> task) {
    try {
      return executor.submit(task::get).get();
    } catch (RejectedExecutionException | CancellationException _) {
      throw new BusyException("the executor is full or shutting down");
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new BusyException("the service is shutting down");
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException failure
          ? failure
          : new IllegalStateException(e.getCause());
    }
  }

  @Override
  public void start() {}

  /** Ends the pool now, while acks and status writes still work; Spring would end it last. */
  @Override
  public void stop() {
    executor.shutdown();
    executor.getThreadPoolExecutor().shutdownNow().forEach(RejectionPolicy::discard);
    executor.setAwaitTerminationSeconds(0);
  }

  @Override
  public boolean isRunning() {
    return !executor.getThreadPoolExecutor().isShutdown();
  }

  @Override
  public int getPhase() {
    return Phase.WORKERS.number();
  }
}
