package dev.warren.runtime.broker;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ShutdownSignalException;
import dev.warren.messages.Route;
import dev.warren.runtime.Packets;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Publishes batches and waits until the broker has answered for each message. One thread only. */
public final class ConfirmingPublisher implements AutoCloseable {
  private static final Duration CONFIRM_TIMEOUT = Duration.ofSeconds(10);

  private final Supplier<Channel> channels;
  private final Topology topology;
  private @Nullable Link link;

  ConfirmingPublisher(Supplier<Channel> channels, Topology topology) {
    this.channels = channels;
    this.topology = topology;
  }

  /** Declares the topology and opens the channel, if that is still to do. */
  public void connect() throws IOException {
    link();
  }

  /**
   * Returns the messages that the broker refused, each with the cause. All others are safe.
   *
   * @throws IOException if the broker did not answer; any of the messages may have arrived
   */
  public Map<Outgoing, Refusal> publish(List<Outgoing> batch) throws IOException {
    try {
      return link().publish(batch);
    } catch (ShutdownSignalException e) {
      close();
      topology.declareAgain();
      if (!(e.getReason() instanceof AMQP.Channel.Close close)
          || close.getReplyCode() != AMQP.PRECONDITION_FAILED) {
        throw new IOException(e);
      }
      // One message, such as one that is too large, has closed the channel for all.
      if (batch.size() == 1) {
        return Map.of(batch.getFirst(), new Refusal(close.getReplyText(), false));
      }
      var refused = new HashMap<>(publish(batch.subList(0, batch.size() / 2)));
      refused.putAll(publish(batch.subList(batch.size() / 2, batch.size())));
      return Collections.unmodifiableMap(refused);
    } catch (IOException | RuntimeException e) {
      // The client numbers a message before it writes it, so confirms would no longer match.
      close();
      throw e;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException(e);
    } catch (TimeoutException _) {
      close();
      throw new IOException(
          "the broker confirmed nothing for " + CONFIRM_TIMEOUT.toSeconds() + " s");
    }
  }

  @Override
  public void close() {
    var closing = link;
    link = null;
    if (closing != null) {
      Broker.abandon(closing.channel);
    }
  }

  private Link link() throws IOException {
    topology.ensureDeclared();
    if (link == null || !link.channel.isOpen()) {
      link = new Link(channels.get());
    }
    return link;
  }

  /** A channel with what the broker has said against the batch in flight. */
  private final class Link {
    private final Channel channel;
    private final Set<Route> returned = ConcurrentHashMap.newKeySet();
    private final Set<Long> nacked = ConcurrentHashMap.newKeySet();
    private final AtomicLong nackedUpTo = new AtomicLong();

    Link(Channel channel) throws IOException {
      this.channel = channel;
      channel.addReturnListener(
          back -> returned.add(new Route(back.getExchange(), back.getRoutingKey())));
      channel.addConfirmListener(
          (_, _) -> {},
          (number, multiple) -> {
            if (multiple) {
              nackedUpTo.accumulateAndGet(number, Math::max);
            } else {
              nacked.add(number);
            }
          });
      channel.confirmSelect();
    }

    Map<Outgoing, Refusal> publish(List<Outgoing> batch)
        throws IOException, InterruptedException, TimeoutException {
      returned.clear();
      nacked.clear();
      long number = channel.getNextPublishSeqNo();
      Packets.together(() -> {
        for (Outgoing message : batch) {
          Route route = message.route();
          boolean mandatory = topology.mustReachAQueue(route);
          channel.basicPublish(
              route.exchange(), route.key(), mandatory, message.properties(), message.body());
        }
      });
      // A return comes before its confirm, so both are known after this.
      channel.waitForConfirms(CONFIRM_TIMEOUT.toMillis());

      var refused = new HashMap<Outgoing, Refusal>();
      for (Outgoing message : batch) {
        if (returned.contains(message.route())) {
          if (topology.declares(message.route())) {
            topology.declareAgain();
          }
          refused.put(message, new Refusal("no queue takes " + message.route().key(), true));
        } else if (number <= nackedUpTo.get() || nacked.contains(number)) {
          refused.put(
              message, new Refusal("a queue refused it: it is full or has no leader", false));
        }
        number++;
      }
      return refused;
    }
  }
}
