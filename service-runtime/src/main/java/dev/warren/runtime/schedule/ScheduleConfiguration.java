package dev.warren.runtime.schedule;

import dev.warren.runtime.Causes;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.task.ThreadPoolTaskSchedulerBuilder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

@AutoConfiguration
@EnableScheduling
@EnableConfigurationProperties(RetentionSettings.class)
@Import(Retention.class)
class ScheduleConfiguration {
  private static final Logger log = LoggerFactory.getLogger(ScheduleConfiguration.class);

  /** A job runs again by itself, so an outage is worth a line and no stack trace. */
  @Bean
  ThreadPoolTaskScheduler taskScheduler(ThreadPoolTaskSchedulerBuilder settings) {
    return settings
        .additionalCustomizers(scheduler ->
            scheduler.setErrorHandler(
                failure -> log.warn("A scheduled job failed: {}", Causes.describe(failure))))
        .build();
  }

  @Bean
  Aging oldMessageKeys(RetentionSettings keep) {
    return new Aging("runtime.inbox", keep.mail(), "handled_at < :cutoff");
  }
}
