package dev.warren.runtime.work;

import dev.warren.memory.HeapTrim;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.task.TaskExecutionAutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Primary;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

@AutoConfiguration(before = TaskExecutionAutoConfiguration.class)
@EnableConfigurationProperties(AsyncSettings.class)
@Import({Workers.class, HeapShare.class, HeapTrim.class})
class WorkConfiguration {
  @Bean
  @Primary
  ThreadPoolTaskExecutor applicationTaskExecutor(AsyncSettings settings, MeterRegistry meters) {
    var rejections = meters.counter("warren.executor.rejections");
    var executor = new ThreadPoolTaskExecutor();
    executor.setCorePoolSize(settings.coreThreads());
    executor.setMaxPoolSize(settings.maxThreads());
    executor.setQueueCapacity(settings.queueCapacity());
    executor.setThreadNamePrefix(settings.threadNamePrefix());
    executor.setVirtualThreads(settings.virtualThreads());
    executor.setAllowCoreThreadTimeOut(settings.allowCoreThreadTimeout());
    executor.setKeepAliveSeconds(settings.keepAliveSeconds());
    executor.setRejectedExecutionHandler((task, pool) -> {
      rejections.increment();
      settings.rejectedExecutionHandler().rejectedExecution(task, pool);
    });
    executor.setWaitForTasksToCompleteOnShutdown(settings.waitForTasksToCompleteOnShutdown());
    executor.setAwaitTerminationSeconds(settings.awaitTerminationSeconds());
    // Requests that are under way when shutdown begins still need the pool.
    executor.setAcceptTasksAfterContextClose(true);
    return executor;
  }
}
