package dev.warren.gateway;

import dev.warren.messages.Route;
import java.time.Duration;
import org.springframework.amqp.core.BindingBuilder;
import org.springframework.amqp.core.Declarables;
import org.springframework.amqp.core.Queue;
import org.springframework.amqp.core.QueueBuilder;
import org.springframework.amqp.core.TopicExchange;
import org.springframework.amqp.rabbit.config.ContainerCustomizer;
import org.springframework.amqp.rabbit.connection.ConnectionNameStrategy;
import org.springframework.amqp.rabbit.listener.SimpleMessageListenerContainer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * The gateway's queues on RabbitMQ. It alone declares them, so that a shop without it collects no
 * events for it.
 */
@Configuration(proxyBeanMethods = false)
class RabbitQueues {
  static final String REPLIES = "jms-gateway.replies";
  static final String EVENTS = "jms-gateway.events";

  // Or one trial of the gateway would leave a queue that grows for ever.
  private static final Duration UNUSED_FOR = Duration.ofDays(30);
  private static final long BATCH_MILLIS = 20;

  @Bean
  Declarables queues() {
    var exchange = new TopicExchange(Route.EVENTS);
    Queue events = lasting(EVENTS).withArgument("x-expires", UNUSED_FOR.toMillis()).build();
    return new Declarables(
        exchange,
        events,
        lasting(REPLIES).build(),
        BindingBuilder.bind(events).to(exchange).with("order.#"));
  }

  @Bean
  ConnectionNameStrategy connectionNames() {
    return _ -> "jms-gateway";
  }

  @Bean
  ContainerCustomizer<SimpleMessageListenerContainer> shortBatches() {
    return container -> {
      container.setReceiveTimeout(BATCH_MILLIS);
      container.setBatchReceiveTimeout(BATCH_MILLIS);
      // A broker that is shutting down looks like one that refuses the login.
      container.setPossibleAuthenticationFailureFatal(false);
    };
  }

  /** With no delivery limit, so that no number of outages drops a message. */
  private static QueueBuilder lasting(String name) {
    return QueueBuilder.durable(name).quorum().deliveryLimit(-1);
  }
}
