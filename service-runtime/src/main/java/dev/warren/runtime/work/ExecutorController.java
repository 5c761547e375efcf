package dev.warren.runtime.work;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Admin")
@RestController
class ExecutorController {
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
