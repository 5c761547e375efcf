package dev.warren.gateway;

import jakarta.jms.ConnectionFactory;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.util.URISupport;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jms.connection.CachingConnectionFactory;
import org.springframework.jms.core.JmsTemplate;

/** The gateway's connections to ActiveMQ. All work on them is transacted. */
@Configuration(proxyBeanMethods = false)
class JmsConfiguration {
  // As with Warren's own queues, this is for a message that kills its consumer.
  private static final int DELIVERY_LIMIT = 50;
  private static final int REDELIVERY_MILLIS = 100;
  private static final int PREFETCH = 100;
  private static final int RECONNECT_MILLIS = 2000;

  @Bean
  Backlog jmsListenerContainerFactory(JmsSettings settings) {
    var listeners = new Backlog();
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
            settings.isEmbedded() ? EmbeddedBroker.URL : impatient(settings.brokerUrl().strip()));
    if (!settings.username().isBlank()) {
      connections.setUserName(settings.username());
      connections.setPassword(settings.password());
    }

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

  /** Left to itself, a failover transport waits for ever, also at the start, and tells nobody. */
  private static String impatient(String url) {
    if (!url.startsWith("failover:")) {
      return url;
    }
    try {
      URISupport.CompositeData parts = URISupport.parseComposite(new URI(url));
      var options = new HashMap<>(parts.getParameters());
      options.putIfAbsent("maxReconnectAttempts", "1");
      return Stream.of(parts.getComponents())
              .map(URI::toString)
              .collect(Collectors.joining(",", "failover:(", ")?"))
          + URISupport.createQueryString(options);
    } catch (URISyntaxException _) {
      throw new IllegalArgumentException(
          "JMS_BROKER_URL must look like failover:(tcp://a:61616,tcp://b:61616)");
    }
  }
}
