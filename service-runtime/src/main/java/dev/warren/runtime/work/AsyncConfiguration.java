package dev.warren.runtime.work;

import dev.warren.runtime.Correlation;
import java.util.concurrent.Executor;
import org.springframework.aop.interceptor.AsyncUncaughtExceptionHandler;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.task.TaskExecutionAutoConfiguration;
import org.springframework.context.annotation.Import;
import org.springframework.scheduling.annotation.AsyncConfigurer;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/**
 * Runs {@code @Async} methods, which answer an operator's questions. They have a pool of their own,
 * since they are asked most when the service's pool is stuck.
 */
@AutoConfiguration(before = TaskExecutionAutoConfiguration.class)
@Import(AsyncFailures.class)
@EnableAsync(proxyTargetClass = true)
class AsyncConfiguration implements AsyncConfigurer {

  private static final int THREADS = 12;

  private final ThreadPoolTaskExecutor inquiries = new ThreadPoolTaskExecutor();
  private final AsyncFailures failures;

  AsyncConfiguration(AsyncFailures failures) {
    this.failures = failures;
    inquiries.setCorePoolSize(THREADS);
    inquiries.setMaxPoolSize(THREADS);
    inquiries.setQueueCapacity(4 * THREADS);
    inquiries.setAllowCoreThreadTimeOut(true);
    inquiries.setDaemon(true);
    inquiries.setThreadNamePrefix("inquiry-");
    inquiries.setRejectedExecutionHandler((_, _) -> {
      throw new BusyException("too many inquiries are under way");
    });
    inquiries.setTaskDecorator(task -> {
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
    return failures;
  }
}
