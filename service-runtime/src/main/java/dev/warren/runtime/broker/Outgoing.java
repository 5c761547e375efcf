package dev.warren.runtime.broker;

import com.rabbitmq.client.AMQP;
import dev.warren.messages.Route;
import dev.warren.runtime.json.CloudEvent;

/** A message ready for the broker. */
public final class Outgoing {
  private static final int PERSISTENT = 2;

  private final Route route;
  private final AMQP.BasicProperties properties;
  private final byte[] body;

  public Outgoing(Route route, AMQP.BasicProperties.Builder properties, byte[] body) {
    this.route = route;
    this.properties = properties.deliveryMode(PERSISTENT).build();
    this.body = body;
  }

  /** A CloudEvents document, with its ids repeated where the management console shows them. */
  public static Outgoing cloudEvent(Route route, String id, String correlationId, byte[] body) {
    var properties =
        new AMQP.BasicProperties.Builder()
            .contentType(CloudEvent.CONTENT_TYPE)
            .type(route.key())
            .messageId(id)
            .correlationId(correlationId);
    return new Outgoing(route, properties, body);
  }

  public Route route() {
    return route;
  }

  public AMQP.BasicProperties properties() {
    return properties;
  }

  public byte[] body() {
    return body;
  }
}
