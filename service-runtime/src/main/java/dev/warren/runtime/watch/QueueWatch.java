package dev.warren.runtime.watch;

import static java.util.Objects.requireNonNull;

import dev.warren.messages.Subscription;
import dev.warren.runtime.Dependency;
import dev.warren.runtime.ServiceName;
import dev.warren.runtime.broker.Broker;
import dev.warren.runtime.broker.BrokerAdmin;
import dev.warren.runtime.broker.Topology;
import dev.warren.runtime.consuming.HandlerCatalog;
import dev.warren.runtime.work.BackgroundLoop;
import dev.warren.runtime.work.BusyException;
import dev.warren.runtime.work.Phase;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.beans.factory.ObjectProvider;

/** Samples the depth of the service's queues, so that no scrape waits for the broker. */
public final class QueueWatch extends BackgroundLoop {
  private final Map<String, Long> depths = new ConcurrentHashMap<>();
  private final Map<String, Instant> lastSeenEmpty = new ConcurrentHashMap<>();
  private final BrokerAdmin admin;
  private final Dependency broker;
  // Looked up late, because a handler may need this.
  private final ObjectProvider<HandlerCatalog> handlers;
  private final Clock clock;
  private final String deadLetterQueue;
  private volatile long deadLetters;

  QueueWatch(
      BrokerAdmin admin,
      Broker broker,
      Topology topology,
      ObjectProvider<HandlerCatalog> handlers,
      ServiceName service,
      Clock clock,
      MeterRegistry meters) {
    super("queue-watch", Phase.PUBLISHING, Duration.ofSeconds(2));
    this.admin = admin;
    this.broker = broker.dependency();
    this.handlers = handlers;
    this.clock = clock;
    this.deadLetterQueue = Topology.deadLetterQueue(service.value());
    for (Subscription subscription : topology.ownSubscriptions()) {
      String queue = subscription.queue();
      lastSeenEmpty.put(queue, clock.instant());
      Gauge.builder("warren.queue.ready", () -> depths.getOrDefault(queue, 0L))
          .tag("queue", queue)
          .register(meters);
      Gauge.builder("warren.queue.oldest.seconds", () -> ageOf(queue))
          .tag("queue", queue)
          .register(meters);
    }
    Gauge.builder("warren.dead.letters", this::deadLetters).register(meters);
  }

  /** How many messages of that type were ready at the last sample. */
  public long depthOf(Class<?> type) {
    return depths.getOrDefault(Subscription.to(type).queue(), 0L);
  }

  /** Of the queues that are not empty. */
  Map<String, Long> depths() {
    return Map.copyOf(depths);
  }

  long oldestSeconds() {
    return depths.keySet().stream().mapToLong(this::ageOf).max().orElse(0);
  }

  long deadLetters() {
    return deadLetters;
  }

  @Override
  protected void step() {
    if (broker.isDown()) {
      return;
    }
    try {
      lastSeenEmpty.keySet().forEach(this::sample);
      // Letters that a scan holds are not ready, and are no less dead.
      admin.depthUnlessConsumed(deadLetterQueue).ifPresent(depth -> deadLetters = depth);
    } catch (BusyException e) {
      if (!broker.confirmOutage()) {
        throw e;
      }
    }
  }

  private void sample(String queue) {
    long depth = admin.depthOf(queue);
    if (depth > 0) {
      depths.put(queue, depth);
    } else {
      depths.remove(queue);
      lastSeenEmpty.put(queue, clock.instant());
    }
  }

  /**
   * The broker does not tell it. The head came after the queue was last empty, and after the last
   * message that was taken.
   */
  long ageOf(String queue) {
    Instant since =
        Collections.max(
            List.of(
                requireNonNull(lastSeenEmpty.get(queue)),
                handlers.getObject().lastPublishedOf(queue)));
    return depths.containsKey(queue)
        ? Math.max(0, Duration.between(since, clock.instant()).toSeconds())
        : 0;
  }
}
