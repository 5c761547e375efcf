package dev.warren.gateway;

import jakarta.jms.ConnectionFactory;
import java.util.List;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jms.config.DefaultJmsListenerContainerFactory;
import org.springframework.jms.connection.CachingConnectionFactory;
import org.springframework.jms.core.JmsTemplate;

/** The gateway's connections to ActiveMQ. All work on them is transacted. */
@Configuration(proxyBeanMethods = false)
class JmsConfiguration {
  // As with Warren's own queues, this is for a message that kills its consumer.
  private static final int DELIVERY_LIMIT = 50;
  private static final int REDELIVERY_MILLIS = 100;
  private static final int PREFETCH = 10;
  private static final int RECONNECT_MILLIS = 2000;

  @Bean
  DefaultJmsListenerContainerFactory jmsListenerContainerFactory(JmsSettings settings) {
    var listeners = new DefaultJmsListenerContainerFactory();
    listeners.setConnectionFactory(connections(settings));
    listeners.setSessionTransacted(true);
    listeners.setConcurrency(settings.consumers() + "-" + settings.consumers());
    listeners.setRecoveryInterval((long) RECONNECT_MILLIS);
    return listeners;
  }

  /** For sending. Listeners keep their own connection, and replace it themselves. */
  @Bean
  CachingConnectionFactory jmsConnections(JmsSettings settings) {
    var kept = new CachingConnectionFactory(connections(settings));
    kept.setSessionCacheSize(4);
    return kept;
  }

  @Bean
  JmsTemplate jmsTemplate(CachingConnectionFactory connections) {
    var template = new JmsTemplate(connections);
    template.setSessionTransacted(true);
    return template;
  }

  private static ConnectionFactory connections(JmsSettings settings) {
    var connections =
        new ActiveMQConnectionFactory(
            settings.isEmbedded() ? EmbeddedBroker.URL : settings.brokerUrl());
    if (!settings.username().isBlank()) {
      connections.setUserName(settings.username());
      connections.setPassword(settings.password());
    }
    // Nothing here asks for an object. If a library did, it could load no class.
    connections.setTrustedPackages(List.of());
    // A reply that cannot be sent must fail by itself, and not at the commit of all.
    connections.setAlwaysSyncSend(true);
    // The broker knows best whether a temporary queue still exists.
    connections.setWatchTopicAdvisories(false);
    connections.getPrefetchPolicy().setQueuePrefetch(PREFETCH);
    connections.getRedeliveryPolicy().setMaximumRedeliveries(DELIVERY_LIMIT);
    connections.getRedeliveryPolicy().setInitialRedeliveryDelay(REDELIVERY_MILLIS);
    connections.getRedeliveryPolicy().setRedeliveryDelay(REDELIVERY_MILLIS);
    return connections;
  }
}
