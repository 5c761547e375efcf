package dev.warren.runtime.work;

import dev.warren.runtime.Correlation;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.concurrent.Executor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.aop.interceptor.AsyncUncaughtExceptionHandler;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.task.TaskExecutionAutoConfiguration;
import org.springframework.scheduling.annotation.AsyncConfigurer;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/**
 * Runs {@code @Async} methods, which answer an operator's questions. They have a pool of their own,
 * since they are asked most when the service's pool is stuck.
 */
@AutoConfiguration(before = TaskExecutionAutoConfiguration.class)
@EnableAsync(proxyTargetClass = true)
class AsyncConfiguration implements AsyncConfigurer {
  private static final Logger log = LoggerFactory.getLogger(AsyncConfiguration.class);
  private static final int THREADS = 12;

  private final ThreadPoolTaskExecutor inquiries = new ThreadPoolTaskExecutor();
  private final Counter failures;

  AsyncConfiguration(MeterRegistry meters) {
    failures = meters.counter("warren.async.failures");
    inquiries.setCorePoolSize(THREADS);
    inquiries.setMaxPoolSize(THREADS);
    inquiries.setQueueCapacity(4 * THREADS);
    inquiries.setAllowCoreThreadTimeOut(true);
    inquiries.setDaemon(true);
    inquiries.setThreadNamePrefix("inquiry-");
    inquiries.setRejectedExecutionHandler(
        (task, pool) -> {
          throw new BusyException("too many inquiries are under way");
        });
    inquiries.setTaskDecorator(
        task -> {
          Correlation caller = Correlation.current();
          return () -> caller.run(task);
        });
    inquiries.initialize();
  }

  @Override
  public Executor getAsyncExecutor() {
    return inquiries;
  }

  @Override
  public AsyncUncaughtExceptionHandler getAsyncUncaughtExceptionHandler() {
    // The arguments are left out: they may hold a customer's data.
    return (failure, method, arguments) -> {
      failures.increment();
      log.error(
          "The @Async method {}.{} threw",
          method.getDeclaringClass().getSimpleName(),
          method.getName(),
          failure);
    };
  }
}
