package dev.warren.runtime.watch;

import dev.warren.messages.Subscription;
import dev.warren.runtime.Blocker;
import dev.warren.runtime.DeadLetters;
import dev.warren.runtime.Dependency;
import dev.warren.runtime.broker.Broker;
import java.util.Optional;
import java.util.UUID;

/** Says where in the broker an overdue message about an order is. */
public final class QueueBlockers {
  private final QueueWatch queues;
  private final Dependency broker;
  private final DeadLetters dead;

  QueueBlockers(QueueWatch queues, Broker broker, DeadLetters dead) {
    this.queues = queues;
    this.broker = broker.dependency();
    this.dead = dead;
  }

  /** Where an overdue message of that type about an order is, given that it has left the outbox. */
  public Blocker whereIs(UUID orderId, Class<?> type) {
    return broker
        .outage()
        .map(cause ->
            new Blocker(
                Blocker.Code.BROKER_UNREACHABLE,
                "The broker is unreachable, and holds its message: " + cause,
                "Start RabbitMQ. Nothing is lost"))
        .or(() -> deadLetterOf(orderId, type))
        .orElseGet(() -> backlogOf(Subscription.to(type)));
  }

  /** While the service has no dead letters, asking costs nothing. */
  public Optional<Blocker> deadLetterOf(UUID orderId, Class<?> type) {
    return queues.deadLetters() == 0 || broker.outage().isPresent()
        ? Optional.empty()
        : dead.blockerOf(orderId, Subscription.to(type).queue());
  }

  private Blocker backlogOf(Subscription subscription) {
    String queue = subscription.queue();
    long depth = queues.depthOf(subscription.type());
    return depth > 0
        ? new Blocker(
            Blocker.Code.BACKLOG,
            "It waits among %d messages in %s, the oldest for about %d s"
                .formatted(depth, queue, queues.ageOf(queue)),
            "Wait. If the queue does not shrink, look at the executor of " + subscription.service())
        : new Blocker(
            Blocker.Code.BACKLOG,
            "Its message is being handled, or waits for a retry, in " + queue,
            "Wait. If that lasts, search the log of "
                + subscription.service()
                + " for \"Attempt\", and its dead letters' audit for a discard");
  }
}
