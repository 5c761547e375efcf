package dev.warren.runtime.watch;

import static java.util.Objects.requireNonNullElse;

import dev.warren.runtime.http.Problem;
import dev.warren.runtime.work.AsyncSettings;
import dev.warren.runtime.work.RejectionPolicy;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Admin")
@RestController
class ExecutorController {
  private static final Logger log = LoggerFactory.getLogger(ExecutorController.class);
  private static final int MAX_THREADS = 1000;

  private final ThreadPoolTaskExecutor executor;
  private final AsyncSettings settings;

  ExecutorController(ThreadPoolTaskExecutor executor, AsyncSettings settings) {
    this.executor = executor;
    this.settings = settings;
  }

  @Operation(summary = "The executor's settings and load")
  @GetMapping("/api/v1/admin/executor")
  ExecutorState executor() {
    var pool = executor.getThreadPoolExecutor();
    return new ExecutorState(
        pool.getCorePoolSize(),
        pool.getMaximumPoolSize(),
        executor.getQueueCapacity(),
        executor.getThreadNamePrefix(),
        pool.allowsCoreThreadTimeOut(),
        pool.getKeepAliveTime(TimeUnit.SECONDS),
        settings.rejectedExecutionHandler(),
        settings.waitForTasksToCompleteOnShutdown(),
        settings.awaitTerminationSeconds(),
        pool.getPoolSize(),
        pool.getActiveCount(),
        pool.getQueue().size(),
        pool.getCompletedTaskCount());
  }

  @Operation(summary = "Resize this instance's pool, until it is restarted")
  @PatchMapping("/api/v1/admin/executor")
  synchronized ExecutorState resize(@Valid @RequestBody PoolSize size) {
    // As at start, a size that is not given follows the one that is.
    Integer wantedMax = size.maxPoolSize();
    int core =
        requireNonNullElse(
            size.corePoolSize(),
            Math.min(executor.getCorePoolSize(), requireNonNullElse(wantedMax, MAX_THREADS)));
    int max = requireNonNullElse(wantedMax, Math.max(core, executor.getMaxPoolSize()));
    if (core > max) {
      throw Problem.of(HttpStatus.BAD_REQUEST, "corePoolSize", "must not exceed maxPoolSize");
    }
    // The pool refuses every state in which its core is above its maximum.
    executor.setMaxPoolSize(Math.max(max, executor.getMaxPoolSize()));
    executor.setCorePoolSize(core);
    executor.setMaxPoolSize(max);
    log.info("The executor now has {} to {} threads", core, max);
    return executor();
  }

  record PoolSize(
      @Min(0) @Max(MAX_THREADS) @Nullable Integer corePoolSize,
      @Min(1) @Max(MAX_THREADS) @Nullable Integer maxPoolSize) {}

  record ExecutorState(
      int corePoolSize,
      int maxPoolSize,
      int queueCapacity,
      String threadNamePrefix,
      boolean allowCoreThreadTimeout,
      long keepAliveSeconds,
      RejectionPolicy rejectedExecutionHandler,
      boolean waitForTasksToCompleteOnShutdown,
      int awaitTerminationSeconds,
      int poolSize,
      int activeCount,
      int queueSize,
      long completedTasks) {}
}
