package dev.warren.runtime.broker;

import dev.warren.runtime.Dependency;
import dev.warren.runtime.ServiceName;
import org.springframework.amqp.rabbit.connection.ConnectionNameStrategy;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

@AutoConfiguration
@EnableConfigurationProperties(RetrySchedule.class)
@Import({Topology.class, Broker.class, BrokerAdmin.class})
class BrokerConfiguration {
  /** Names the service's connections in the management console. */
  @Bean
  ConnectionNameStrategy connectionNames(ServiceName service) {
    return connections -> service.value();
  }

  @Bean
  Dependency brokerDependency(Broker broker) {
    return broker.dependency();
  }
}
