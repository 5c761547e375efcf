package dev.warren.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.warren.messages.Request;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.util.Optional;
import org.apache.activemq.command.ActiveMQDestination;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;

/**
 * Where a reply goes. It travels with the command and comes back with the reply, so it outlasts a
 * restart.
 *
 * @param destination with its kind, as in {@code queue://shop.replies}
 */
record ReturnAddress(String destination, String correlationId) {
  private static final Logger log = LoggerFactory.getLogger(ReturnAddress.class);

  /** By custom, a request with no correlation id is answered under its message id. */
  static Optional<ReturnAddress> of(Message request) throws JMSException {
    return request.getJMSReplyTo() instanceof ActiveMQDestination destination
        ? Optional.of(
            new ReturnAddress(
                destination.getQualifiedName(),
                requireNonNullElse(request.getJMSCorrelationID(), request.getJMSMessageID())))
        : Optional.empty();
  }

  static Optional<ReturnAddress> fromContext(@Nullable Object context) {
    String[] parts = String.valueOf(context).split("\n", 2);
    return parts.length == 2
        ? Optional.of(new ReturnAddress(parts[0], parts[1]))
        : Optional.empty();
  }

  String toContext() {
    String context = destination + "\n" + correlationId;
    if (context.getBytes(UTF_8).length > Request.MAX_CONTEXT_BYTES) {
      throw new PoisonException(
          HttpStatus.BAD_REQUEST,
          "JMSCorrelationID",
          "must be at most " + Request.MAX_CONTEXT_BYTES + " bytes, together with JMSReplyTo");
    }
    return context;
  }

  /**
   * A reply waits for a lasting destination that is full. Any other that the broker refuses becomes
   * a dead letter, unless it only says yes to a client that has gone. In an outage that fails too,
   * or the commit does.
   */
  void reply(Session session, int status, String json) throws JMSException {
    TextMessage reply = session.createTextMessage(json);
    reply.setJMSCorrelationID(correlationId);
    reply.setIntProperty(Request.STATUS_HEADER, status);
    try {
      Outlets.send(
          session,
          ActiveMQDestination.createDestination(destination, ActiveMQDestination.QUEUE_TYPE),
          reply);
    } catch (JMSException | IllegalArgumentException e) {
      boolean temporary = destination.startsWith("temp-");
      if (e instanceof ResourceAllocationException full && !temporary) {
        throw full;
      }
      if (temporary
          && !(e instanceof ResourceAllocationException)
          && status == HttpStatus.ACCEPTED.value()) {
        log.info("The temporary destination for a reply is gone");
      } else {
        Outlets.deadLetter(
            session, reply, "This reply could not go to " + destination + ": " + e.getMessage());
      }
    }
  }
}
