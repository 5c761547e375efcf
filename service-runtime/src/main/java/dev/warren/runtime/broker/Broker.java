package dev.warren.runtime.broker;

import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.Channel;
import dev.warren.runtime.Dependency;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.springframework.amqp.rabbit.connection.ChannelProxy;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;

/** Opens channels. Publishing has its own connection, because a broker alarm blocks that one. */
public final class Broker {
  private final ConnectionFactory consuming;
  private final ConnectionFactory publishing;
  private final Topology topology;
  private final Dependency dependency =
      new Dependency("broker", () -> abandon(openConsumingChannel()));

  Broker(ConnectionFactory connections, Topology topology) {
    this.consuming = connections;
    this.publishing = requireNonNull(connections.getPublisherConnectionFactory());
    this.topology = topology;
  }

  public Dependency dependency() {
    return dependency;
  }

  public Channel openConsumingChannel() {
    return open(consuming);
  }

  /** A publisher for the use of one thread. */
  public ConfirmingPublisher newPublisher() {
    return new ConfirmingPublisher(() -> open(publishing), topology);
  }

  /** Closes a channel that may be broken. Its unacknowledged deliveries go back to their queue. */
  public static void abandon(Channel channel) {
    try {
      channel.abort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  // Spring's proxy would swap a closed channel for a new one, and so void tags and confirms.
  private static Channel open(ConnectionFactory connections) {
    return ((ChannelProxy) connections.createConnection().createChannel(false)).getTargetChannel();
  }
}
