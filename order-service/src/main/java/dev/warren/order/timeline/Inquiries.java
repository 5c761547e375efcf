package dev.warren.order.timeline;

import dev.warren.messages.order.ProcessOrder;
import dev.warren.runtime.Blocker;
import dev.warren.runtime.Trail;
import dev.warren.runtime.outbox.OutboxWatch;
import dev.warren.runtime.peer.Peers;
import dev.warren.runtime.watch.QueueBlockers;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.springframework.scheduling.annotation.Async;
import org.springframework.stereotype.Component;

/** The parts of a timeline that may be slow to get. Each runs beside the others. */
@Component
class Inquiries {
  static final Duration TIMEOUT = Duration.ofSeconds(5);

  private final OutboxWatch outbox;
  private final QueueBlockers queues;
  private final Peers peers;

  Inquiries(OutboxWatch outbox, QueueBlockers queues, Peers peers) {
    this.outbox = outbox;
    this.queues = queues;
    this.peers = peers;
  }

  /** Where a message of this service about the order is stuck. */
  @Async
  CompletableFuture<Trail> ownMessages(UUID orderId, boolean overdueForDecision) {
    Optional<Blocker> blocker = outbox.blockerOf(orderId);
    if (blocker.isEmpty() && overdueForDecision) {
      blocker = Optional.of(queues.whereIs(orderId, ProcessOrder.class));
    }
    return CompletableFuture.completedFuture(new Trail(List.of(), blocker.orElse(null)));
  }

  @Async
  CompletableFuture<Trail> mailAndWebhooks(UUID orderId, Trail.Owed owed) {
    return CompletableFuture.completedFuture(
        peers.ask(Peers.NOTIFICATIONS, Trail.PATH + orderId, owed, Trail.class, TIMEOUT));
  }
}
