package dev.warren.runtime.consuming;

import dev.warren.runtime.Dependency;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

@AutoConfiguration
@EnableConfigurationProperties(ConsumerSettings.class)
@Import({
  InboxTable.class,
  Moves.class,
  Dispatch.Tools.class,
  QueueConsumer.Shared.class,
  HandlerCatalog.class,
  Consumers.class
})
class ConsumingConfiguration {
  @Bean
  DependenciesHealth dependenciesHealthIndicator(List<Dependency> all, MeterRegistry meters) {
    return new DependenciesHealth(all, meters);
  }
}
