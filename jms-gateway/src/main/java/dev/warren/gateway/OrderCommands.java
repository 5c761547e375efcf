package dev.warren.gateway;

import static java.util.Objects.requireNonNullElse;

import dev.warren.messages.Request;
import dev.warren.messages.Route;
import dev.warren.messages.order.NewOrder;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.TextMessage;
import java.time.Instant;
import org.springframework.amqp.core.MessageProperties;
import org.springframework.http.HttpStatus;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.util.RawValue;

/** Makes an {@code order.place} command of a JMS message. The order's rules are order-service's. */
final class OrderCommands {
  static final Route ROUTE = Route.of(NewOrder.class);

  private static final String KEY_PROPERTY = "idempotencyKey";

  private OrderCommands() {}

  /** Every delivery of a message gives the same id, and so the same order. */
  static org.springframework.amqp.core.Message from(Message message, Instant now)
      throws JMSException {
    if (!(message instanceof TextMessage text)) {
      throw new PoisonException(
          HttpStatus.UNSUPPORTED_MEDIA_TYPE, "body", "must be that of a TextMessage");
    }
    byte[] command =
        wrap(message, requireNonNullElse(text.getText(), "").replaceFirst("^\uFEFF", ""), now);
    if (command.length > Request.MAX_BYTES) {
      throw new PoisonException(HttpStatus.CONTENT_TOO_LARGE, "body", Request.SIZE_RULE);
    }
    var properties = new MessageProperties();
    properties.setContentType("application/cloudevents+json");
    properties.setType(ROUTE.key());
    ReturnAddress.of(message)
        .ifPresent(address -> {
          properties.setReplyTo(RabbitQueues.REPLIES);
          properties.setHeader(Request.CONTEXT_HEADER, address.toContext());
        });
    return new org.springframework.amqp.core.Message(command, properties);
  }

  /**
   * The text goes on as it is, so it must be one whole object: more could pass for the rest of the
   * command.
   */
  private static byte[] wrap(Message message, String order, Instant now) throws JMSException {
    try (JsonParser parser = JsonMapper.shared().createParser(order)) {
      if (parser.nextToken() != JsonToken.START_OBJECT
          || parser.skipChildren().nextToken() != null) {
        throw new PoisonException(HttpStatus.BAD_REQUEST, "body", "must be one JSON object");
      }
      return JsonMapper.shared()
          .writeValueAsBytes(
              JsonMapper.shared()
                  .createObjectNode()
                  .put("specversion", "1.0")
                  .put(
                      "id",
                      requireNonNullElse(
                          message.getStringProperty(KEY_PROPERTY), message.getJMSMessageID()))
                  .put("source", "/warren/jms-gateway")
                  .put("type", ROUTE.key())
                  .put("time", now.toString())
                  .put("correlationid", message.getJMSCorrelationID())
                  .put("traceparent", message.getStringProperty("traceparent"))
                  .putRawValue("data", new RawValue(order)));
    } catch (JacksonException e) {
      var at = e.getLocation();
      throw new PoisonException(
          HttpStatus.BAD_REQUEST,
          "body",
          "is not well-formed JSON"
              + (at == null || at.getLineNr() < 1
                  ? ""
                  : " (line %d, column %d)".formatted(at.getLineNr(), at.getColumnNr())));
    }
  }
}
