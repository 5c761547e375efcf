package dev.warren.gateway;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;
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
  private static final String DELIVERY_COUNT = "JMSXDeliveryCount";
  private static final int POISON_DELIVERIES = 3;
  private static final int MAX_BATCH_BYTES = 64 << 10;
  private static final int CONFIRM_SECONDS = 10;

  private final RabbitTemplate rabbit;
  private final Patience patience;
  private final Backlog backlog;
  private final Clock clock;

  TakeOrders(ConnectionFactory connections, Patience patience, Backlog backlog, Clock clock) {
    this.backlog = backlog;
    this.rabbit = new RabbitTemplate(connections);
    rabbit.setMandatory(true);
    // A broker alarm blocks a connection that publishes. Acks and the health check need the other.
    rabbit.setUsePublisherConnection(true);
    this.patience = patience;
    this.clock = clock;
  }

  @JmsListener(destination = "warren.orders", selector = "${jms.selector:}")
  void take(Message first, Session session) throws JMSException {
    var commands = new ArrayList<org.springframework.amqp.core.Message>();
    int bytes = 0;
    for (Message message = first; message != null; ) {
      try {
        var command = OrderCommands.from(message, clock.instant());
        commands.add(command);
        bytes += command.getBody().length;
      } catch (PoisonException e) {
        if (message.getIntProperty(DELIVERY_COUNT) < POISON_DELIVERIES) {
          session.rollback();
          return;
        }
        refuse(message, session, e);
      }
      // What comes again comes alone, so that poison costs its neighbours only one delivery.
      message = bytes < MAX_BATCH_BYTES && !message.getJMSRedelivered() ? backlog.poll() : null;
    }
    patience.insist("Orders for RabbitMQ", () -> publish(commands));
  }

  private void publish(List<org.springframework.amqp.core.Message> commands) throws Exception {
    var fates = new ArrayList<CorrelationData>();
    // On one channel, so that they keep their order.
    rabbit.invoke(channel -> {
      for (var command : commands) {
        var fate = new CorrelationData();
        fates.add(fate);
        channel.send(OrderCommands.ROUTE.exchange(), OrderCommands.ROUTE.key(), command, fate);
      }
      return fates;
    });
    for (CorrelationData fate : fates) {
      CorrelationData.Confirm confirm = fate.getFuture().get(CONFIRM_SECONDS, TimeUnit.SECONDS);
      if (!confirm.ack()) {
        throw new IOException("the broker refused one: " + confirm.reason());
      }
      if (fate.getReturned() != null) {
        throw new IOException("no queue takes them; has order-service ever run?");
      }
    }
  }

  private static void refuse(Message message, Session session, PoisonException poison)
      throws JMSException {
    Optional<ReturnAddress> sender = ReturnAddress.of(message);
    if (sender.isPresent()) {
      sender.get().reply(session, poison.status(), poison.problem());
    }
    Outlets.deadLetter(
        session,
        message,
        poison.getMessage() + " (delivery " + message.getIntProperty(DELIVERY_COUNT) + ")");
  }
}
