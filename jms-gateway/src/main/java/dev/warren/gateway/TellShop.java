package dev.warren.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.warren.messages.Request;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.util.List;
import java.util.Optional;
import org.springframework.amqp.core.Message;
import org.springframework.amqp.core.MessageProperties;
import org.springframework.amqp.rabbit.annotation.RabbitListener;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.stereotype.Component;

/** Passes replies and events on to ActiveMQ. RabbitMQ gets its ack only after the JMS commit. */
@Component
class TellShop {
  private static final String EVENTS_TOPIC = "warren.order-events";

  private static final int BYTES_IN_A_COMMIT = 1 << 20;

  private final JmsTemplate jms;
  private final Patience patience;

  TellShop(JmsTemplate jms, Patience patience) {
    this.jms = jms;
    this.patience = patience;
  }

  @RabbitListener(queues = RabbitQueues.REPLIES)
  void replies(List<Message> batch) {
    pass("Replies for ActiveMQ", batch, TellShop::reply);
  }

  @RabbitListener(queues = RabbitQueues.EVENTS)
  void events(List<Message> batch) {
    pass("Events for ActiveMQ", batch, TellShop::announce);
  }

  /** A broker holds a transaction in memory until its commit. */
  private void pass(String work, List<Message> batch, Telling telling) {
    for (int from = 0, to = 0; from < batch.size(); from = to) {
      for (int bytes = 0; bytes < BYTES_IN_A_COMMIT && to < batch.size(); to++) {
        bytes += batch.get(to).getBody().length;
      }
      inOneCommit(work, batch.subList(from, to), telling);
    }
  }

  private void inOneCommit(String work, List<Message> batch, Telling telling) {
    patience.insist(
        work,
        () ->
            jms.execute(session -> {
              for (Message message : batch) {
                telling.tell(
                    session, message.getMessageProperties(), new String(message.getBody(), UTF_8));
              }
              session.commit();
              return batch.size();
            }));
  }

  private static void reply(Session session, MessageProperties properties, String json)
      throws JMSException {
    Optional<ReturnAddress> address =
        ReturnAddress.fromContext(properties.getHeader(Request.CONTEXT_HEADER));
    if (address.isPresent()
        && properties.getHeaders().get(Request.STATUS_HEADER) instanceof Integer status) {
      address.get().reply(session, status, json);
    } else {
      Outlets.deadLetter(
          session,
          session.createTextMessage(json),
          "This came to " + RabbitQueues.REPLIES + " and answers no order");
    }
  }

  private static void announce(Session session, MessageProperties properties, String json)
      throws JMSException {
    TextMessage event = session.createTextMessage(json);
    event.setJMSType(properties.getReceivedRoutingKey());
    event.setJMSCorrelationID(properties.getCorrelationId());
    event.setStringProperty("type", properties.getReceivedRoutingKey());
    Outlets.send(session, session.createTopic(EVENTS_TOPIC), event);
  }

  private interface Telling {
    void tell(Session session, MessageProperties properties, String json) throws JMSException;
  }
}
