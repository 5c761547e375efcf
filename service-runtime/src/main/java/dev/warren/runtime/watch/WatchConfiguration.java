package dev.warren.runtime.watch;

import dev.warren.messages.Heartbeat;
import dev.warren.messages.Subscription;
import dev.warren.runtime.LiveNews;
import dev.warren.runtime.ServiceName;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

@AutoConfiguration
@Import({
  LiveNews.class,
  QueueWatch.class,
  QueueBlockers.class,
  Heartbeats.class,
  ActivityFeed.Sources.class,
  ActivityFeed.class,
  LiveConsumer.class,
  ExecutorController.class
})
class WatchConfiguration {
  @Bean
  Subscription heartbeatQueue(ServiceName service) {
    return Heartbeat.subscriptionOf(service.value());
  }
}
