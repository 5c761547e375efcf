package dev.warren.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.Connection;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.util.Enumeration;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A shop's older system. It uses the JMS API and nothing of Warren's. */
public final class JmsShop implements AutoCloseable {
  public static final String DEAD_LETTERS = "warren.orders.dlq";

  private static final long PATIENCE_MILLIS = 60_000;

  private final Connection connection;
  private final Session session;
  private final MessageProducer orders;

  public JmsShop(Connection connection) throws JMSException {
    this.connection = connection;
    connection.setClientID("shop");
    session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
    orders = session.createProducer(session.createQueue("warren.orders"));
    connection.start();
  }

  public Session session() {
    return session;
  }

  public TextMessage request(Object order, String replyQueue, String correlationId)
      throws JMSException {
    TextMessage message = session.createTextMessage(order.toString());
    message.setJMSReplyTo(session.createQueue(replyQueue));
    message.setJMSCorrelationID(correlationId);
    return message;
  }

  public void send(Message message) throws JMSException {
    orders.send(message);
  }

  /** They reach the queue at one moment. */
  public void sendTogether(List<Message> messages) throws JMSException {
    try (Session transacted = connection.createSession(true, Session.SESSION_TRANSACTED)) {
      MessageProducer producer = transacted.createProducer(orders.getDestination());
      for (Message message : messages) {
        producer.send(message);
      }
      transacted.commit();
    }
  }

  public Message take(String queue) throws JMSException {
    return take(session.createQueue(queue));
  }

  public Message take(Destination destination) throws JMSException {
    try (MessageConsumer consumer = session.createConsumer(destination)) {
      return next(consumer);
    }
  }

  public MessageConsumer subscribe(String name, String selector) throws JMSException {
    return session.createDurableSubscriber(
        session.createTopic("warren.order-events"), name, selector, false);
  }

  public int waitingIn(String queue) throws JMSException {
    try (var browser = session.createBrowser(session.createQueue(queue))) {
      int count = 0;
      for (Enumeration<?> all = browser.getEnumeration();
          all.hasMoreElements();
          all.nextElement()) {
        count++;
      }
      return count;
    }
  }

  public static Message next(MessageConsumer consumer) throws JMSException {
    Message message = consumer.receive(PATIENCE_MILLIS);
    assertThat(message != null).as("a message has come").isTrue();
    return message;
  }

  public static JsonNode bodyOf(Message message) throws JMSException {
    return JsonMapper.shared().readTree(((TextMessage) message).getText());
  }

  @Override
  public void close() throws JMSException {
    connection.close();
  }
}
