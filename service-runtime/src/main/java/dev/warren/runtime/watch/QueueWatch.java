package dev.warren.runtime.watch;

import static java.util.Objects.requireNonNull;

import dev.warren.messages.Subscription;
import dev.warren.runtime.Blocker;
import dev.warren.runtime.DeadLetters;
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
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Samples the depth of the service's queues, so that no scrape waits for the broker. */
public final class QueueWatch extends BackgroundLoop {
  private final Map<String, Long> depths = new ConcurrentHashMap<>();
  private final Map<String, Instant> lastSeenEmpty = new ConcurrentHashMap<>();
  private final BrokerAdmin admin;
  private final Dependency broker;
  private final HandlerCatalog handlers;
  private final DeadLetters dead;
  private final Clock clock;
  private final String deadLetterQueue;
  private volatile long deadLetters;

  QueueWatch(
      BrokerAdmin admin,
      Broker broker,
      Topology topology,
      HandlerCatalog handlers,
      DeadLetters dead,
      ServiceName service,
      Clock clock,
      MeterRegistry meters) {
    super("queue-watch", Phase.PUBLISHING, Duration.ofSeconds(2));
    this.admin = admin;
    this.dead = dead;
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

  /** Where an overdue message of that type about an order is, given that it has left the outbox. */
  public Blocker whereIs(UUID orderId, Class<?> type) {
    return broker
        .outage()
        .map(
            cause ->
                new Blocker(
                    Blocker.Code.BROKER_UNREACHABLE,
                    "The broker is unreachable, and holds its message: " + cause,
                    "Start RabbitMQ. Nothing is lost"))
        .or(() -> deadLetterOf(orderId, type))
        .orElseGet(() -> backlogOf(subscriptionTo(type)));
  }

  /** While the service has no dead letters, asking costs nothing. */
  public Optional<Blocker> deadLetterOf(UUID orderId, Class<?> type) {
    return deadLetters == 0 || broker.outage().isPresent()
        ? Optional.empty()
        : dead.blockerOf(orderId, subscriptionTo(type).queue());
  }

  private static Subscription subscriptionTo(Class<?> type) {
    return Subscription.ALL.stream().filter(each -> each.type() == type).findAny().orElseThrow();
  }

  private Blocker backlogOf(Subscription subscription) {
    String queue = subscription.queue();
    long depth = depths.getOrDefault(queue, 0L);
    return depth > 0
        ? new Blocker(
            Blocker.Code.BACKLOG,
            "It waits among %d messages in %s, the oldest for about %d s"
                .formatted(depth, queue, ageOf(queue)),
            "Wait. If the queue does not shrink, look at the executor of " + subscription.service())
        : new Blocker(
            Blocker.Code.BACKLOG,
            "Its message is being handled, or waits for a retry, in " + queue,
            "Wait. If that lasts, search the log of "
                + subscription.service()
                + " for \"Attempt\", and its dead letters' audit for a discard");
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
      if (admin.consumersOf(deadLetterQueue) == 0) {
        deadLetters = admin.depthOf(deadLetterQueue);
      }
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
  private long ageOf(String queue) {
    Instant since =
        Collections.max(
            List.of(requireNonNull(lastSeenEmpty.get(queue)), handlers.lastPublishedOf(queue)));
    return depths.containsKey(queue)
        ? Math.max(0, Duration.between(since, clock.instant()).toSeconds())
        : 0;
  }
}
