package dev.warren.system.message;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.activemq.ActiveMQConnectionFactory;

/**
 * Places an order by JMS, and prints the reply and every confirmation since its last run. It takes
 * the broker's URL, user and password.
 */
final class PlainJmsClient {
  private static final String ORDER =
      """
      {"customer": {"email": "ada@example.com"}, "currency": "GBP", "paymentTerms": "invoice",
       "lines": [{"sku": "85123A", "quantity": 6, "unitPrice": "2.55"}]}
      """;

  private PlainJmsClient() {}

  public static void main(String[] args) throws JMSException {
    order(args[0], args[1], args[2], System.out::println);
  }

  static void order(String url, String user, String password, Consumer<String> out)
      throws JMSException {
    try (Connection connection =
        new ActiveMQConnectionFactory(user, password, url).createConnection()) {
      connection.setClientID("example");
      connection.start();
      Session session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
      MessageConsumer confirmations =
          session.createDurableSubscriber(
              session.createTopic("warren.order-events"),
              "confirmations",
              "type = 'order.confirmed'",
              false);

      TextMessage request = session.createTextMessage(ORDER);
      request.setJMSReplyTo(session.createTemporaryQueue());
      request.setJMSCorrelationID(UUID.randomUUID().toString());
      request.setStringProperty("tenant", "acme");
      session.createProducer(session.createQueue("warren.orders")).send(request);

      Message reply = session.createConsumer(request.getJMSReplyTo()).receive(30_000);
      out.accept(
          reply == null
              ? "No reply yet"
              : reply.getIntProperty("status") + " " + reply.getBody(String.class));
      for (Message event; (event = confirmations.receive(3_000)) != null; ) {
        out.accept(event.getStringProperty("type") + " " + event.getBody(String.class));
      }
    }
  }
}
