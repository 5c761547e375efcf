package dev.warren.gateway;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.io.IOException;
import java.time.Clock;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.springframework.amqp.rabbit.connection.CorrelationData;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.jms.annotation.JmsListener;
import org.springframework.stereotype.Component;

/**
 * Passes orders on to RabbitMQ. The JMS session commits when the listener returns, and so after the
 * confirm.
 */
@Component
class TakeOrders {
  private static final int POISON_DELIVERIES = 3;
  private static final int CONFIRM_SECONDS = 10;

  private final RabbitTemplate rabbit;
  private final Patience patience;
  private final Clock clock;

  TakeOrders(RabbitTemplate rabbit, Patience patience, Clock clock) {
    // A broker alarm blocks a connection that publishes, and with it the acks of replies and
    // events.
    rabbit.setUsePublisherConnection(true);
    this.rabbit = rabbit;
    this.patience = patience;
    this.clock = clock;
  }

  @JmsListener(destination = "warren.orders", selector = "${jms.selector:}")
  void take(Message message, Session session) throws JMSException {
    try {
      var command = OrderCommands.from(message, clock.instant());
      patience.insist("Orders for RabbitMQ", () -> publish(command));
    } catch (PoisonException e) {
      refuse(message, session, e);
    }
  }

  private void publish(org.springframework.amqp.core.Message command) throws Exception {
    var fate = new CorrelationData();
    rabbit.send(OrderCommands.ROUTE.exchange(), OrderCommands.ROUTE.key(), command, fate);
    CorrelationData.Confirm confirm = fate.getFuture().get(CONFIRM_SECONDS, TimeUnit.SECONDS);
    if (!confirm.ack()) {
      throw new IOException("the broker refused one: " + confirm.reason());
    }
    if (fate.getReturned() != null) {
      throw new IOException("no queue takes them; has order-service ever run?");
    }
  }

  private static void refuse(Message message, Session session, PoisonException poison)
      throws JMSException {
    if (message.getIntProperty("JMSXDeliveryCount") < POISON_DELIVERIES) {
      session.rollback();
      return;
    }
    Optional<ReturnAddress> sender = ReturnAddress.of(message);
    if (sender.isPresent()) {
      sender.get().reply(session, poison.status(), poison.problem());
    }
    Outlets.deadLetter(session, message, String.valueOf(poison.getMessage()));
  }
}
