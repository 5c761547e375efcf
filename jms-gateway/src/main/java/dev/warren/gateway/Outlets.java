package dev.warren.gateway;

import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import org.apache.activemq.command.ActiveMQMessage;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends JMS messages, persistent and with no expiry, in the session's transaction. */
final class Outlets {
  private static final Logger log = LoggerFactory.getLogger(Outlets.class);
  private static final String DEAD_LETTERS = "warren.orders.dlq";

  private Outlets() {}

  static void send(Session session, Destination destination, Message message) throws JMSException {
    try (MessageProducer producer = session.createProducer(null)) {
      producer.send(
          destination,
          message,
          DeliveryMode.PERSISTENT,
          Message.DEFAULT_PRIORITY,
          Message.DEFAULT_TIME_TO_LIVE);
    }
  }

  /**
   * Its body is not opened. A broker's own dead-letter queue would drop it unless it is persistent.
   */
  static void deadLetter(Session session, Message message, String cause) throws JMSException {
    ((ActiveMQMessage) message).setReadOnlyProperties(false);
    message.setStringProperty("warrenCause", cause);
    // Sending replaces the id.
    message.setStringProperty("warrenMessageId", message.getJMSMessageID());
    send(session, session.createQueue(DEAD_LETTERS), message);
    log.warn(
        "To {} as {}: {}",
        DEAD_LETTERS,
        message.getJMSMessageID(),
        cause.replaceAll("\\p{Cc}", " "));
  }
}
