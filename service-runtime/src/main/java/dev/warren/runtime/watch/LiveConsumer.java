package dev.warren.runtime.watch;

import com.rabbitmq.client.Channel;
import dev.warren.messages.Activity;
import dev.warren.messages.Route;
import dev.warren.runtime.Causes;
import dev.warren.runtime.LiveListener;
import dev.warren.runtime.ServiceName;
import dev.warren.runtime.broker.Broker;
import dev.warren.runtime.broker.Topology;
import dev.warren.runtime.json.CloudEvent;
import dev.warren.runtime.work.BackgroundLoop;
import dev.warren.runtime.work.Phase;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;

/**
 * Gives this instance's listeners every report, through a queue that goes when the instance does.
 */
final class LiveConsumer extends BackgroundLoop {
  private static final Logger log = LoggerFactory.getLogger(LiveConsumer.class);
  private static final Map<String, Object> BOUNDED =
      Map.of("x-queue-type", "classic", "x-max-length", 200);

  private final Function<byte[], CloudEvent<Activity>> reader = CloudEvent.reader(Activity.class);
  private final List<LiveListener> listeners;
  private final Broker broker;
  private final Topology topology;
  private final ServiceName service;
  private @Nullable Channel channel;

  LiveConsumer(
      ObjectProvider<LiveListener> listeners,
      Broker broker,
      Topology topology,
      ServiceName service) {
    super("live-consumer", Phase.CONSUMERS, Duration.ofSeconds(1));
    this.listeners = listeners.stream().toList();
    this.broker = broker;
    this.topology = topology;
    this.service = service;
  }

  @Override
  protected void step() throws IOException {
    if (listeners.isEmpty() || (channel != null && channel.isOpen())) {
      return;
    }
    topology.ensureDeclared();
    Channel opened = broker.openConsumingChannel();
    channel = opened;
    String queue =
        opened
            .queueDeclare(
                service.value() + ".live." + UUID.randomUUID(), false, true, true, BOUNDED)
            .getQueue();
    opened.queueBind(queue, Route.LIVE, "");
    opened.basicConsume(
        queue, true, (_, delivery) -> pass(delivery.getBody()), _ -> Broker.abandon(opened));
  }

  @Override
  protected void finish() {
    if (channel != null) {
      Broker.abandon(channel);
    }
  }

  private void pass(byte[] body) {
    try {
      Activity report = reader.apply(body).data();
      listeners.forEach(listener -> listener.hear(report));
    } catch (RuntimeException e) {
      log.warn("A live report was dropped: {}", Causes.describe(e));
    }
  }
}
