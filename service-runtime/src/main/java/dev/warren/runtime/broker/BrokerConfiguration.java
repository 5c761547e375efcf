package dev.warren.runtime.broker;

import dev.warren.runtime.Dependency;
import dev.warren.runtime.Packets;
import dev.warren.runtime.ServiceName;
import org.springframework.amqp.rabbit.connection.ConnectionNameStrategy;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.rabbitmq.autoconfigure.ConnectionFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

@AutoConfiguration
@EnableConfigurationProperties(RetrySchedule.class)
@Import({Topology.class, Broker.class, BrokerAdmin.class})
class BrokerConfiguration {
  /** Names the service's connections in the management console. */
  @Bean
  ConnectionNameStrategy connectionNames(ServiceName service) {
    return _ -> service.value();
  }

  /** TLS has sockets of its own. */
  @Bean
  ConnectionFactoryCustomizer fewPackets() {
    return connections -> {
      if (!connections.isSSL()) {
        connections.setSocketFactory(new Packets());
      }
    };
  }

  @Bean
  Dependency brokerDependency(Broker broker) {
    return broker.dependency();
  }
}
