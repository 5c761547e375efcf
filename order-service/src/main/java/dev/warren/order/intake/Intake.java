package dev.warren.order.intake;

import dev.warren.messages.order.OrderDetails;
import dev.warren.order.book.Order;
import dev.warren.order.life.Lifecycle;
import dev.warren.runtime.LiveNews;
import dev.warren.runtime.Outbox;
import dev.warren.runtime.database.Database;
import dev.warren.runtime.database.GroupCommit;
import dev.warren.runtime.http.Problem;
import dev.warren.runtime.json.Json;
import dev.warren.runtime.work.Phase;
import dev.warren.runtime.work.Tempo;
import dev.warren.runtime.work.Workers;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/**
 * Checks and stores new orders, all that are waiting in one commit, together with their first
 * messages. Reading and checking them in a row takes half as long as on each request's own thread,
 * whose code has left the processor's caches.
 */
@Component
class Intake extends GroupCommit<Supplier<Candidate>, Supplier<Accepted>> {
  private static final Tempo TEMPO = new Tempo(Duration.ofMillis(1), Duration.ofMillis(16));

  private final Database database;
  private final Workers workers;
  private final OrderCheck check;
  private final NewOrders orders;
  private final Outbox outbox;
  private final LiveNews live;
  private final Clock clock;

  Intake(
      Database database,
      Workers workers,
      OrderCheck check,
      NewOrders orders,
      Outbox outbox,
      LiveNews live,
      Clock clock) {
    super("order-intake", Phase.INTAKE, database);
    this.database = database;
    this.workers = workers;
    this.check = check;
    this.orders = orders;
    this.outbox = outbox;
    this.live = live;
    this.clock = clock;
  }

  /**
   * Returns the committed order: a new one, or the one that the same request made before. Or it
   * throws the order's {@link Problem}.
   */
  Accepted place(Submission submission) {
    return commit(candidateOf(submission)).get();
  }

  /** For each, what returns or throws the same. */
  List<Supplier<Accepted>> placeAll(List<Submission> submissions) {
    return commitAll(submissions.stream().map(this::candidateOf).toList());
  }

  @Override
  protected Tempo tempo() {
    return TEMPO;
  }

  @Override
  protected List<Supplier<Accepted>> write(List<Supplier<Candidate>> batch) {
    return workers.call(() -> checkAndStore(batch));
  }

  /** It is made once, so that an order keeps its id when its batch is written again. */
  private Supplier<Candidate> candidateOf(Submission submission) {
    return SingletonSupplier.of(
        () -> {
          OrderDetails details = check.accept(submission.order().get());
          Order order = Lifecycle.open(details, clock.instant());
          return new Candidate(
              Accepted.of(order),
              Json.TOLERANT.writeValueAsString(order.details()),
              submission.idempotency().apply(details),
              submission.correlation());
        });
  }

  private List<Supplier<Accepted>> checkAndStore(List<Supplier<Candidate>> batch) {
    var stored = new HashSet<UUID>();
    var sound = new ArrayList<Candidate>();
    var answers = new ArrayList<Supplier<Accepted>>();
    for (Supplier<Candidate> each : batch) {
      try {
        Candidate candidate = each.get();
        sound.add(candidate);
        answers.add(
            () ->
                stored.contains(candidate.order().id())
                    ? candidate.answer()
                    : Accepted.of(orders.inPlaceOf(candidate)));
      } catch (Problem refusal) {
        answers.add(
            () -> {
              throw refusal;
            });
      }
    }
    if (!sound.isEmpty()) {
      for (Order order : database.inTransaction(() -> store(sound))) {
        stored.add(order.id());
        live.tell(order.news());
      }
    }
    return answers;
  }

  private List<Order> store(List<Candidate> batch) {
    Set<UUID> inserted = orders.insert(batch);
    var stored = new ArrayList<Order>();
    for (Candidate each : batch) {
      if (inserted.contains(each.order().id())) {
        stored.add(each.order());
        Lifecycle.announce(each.order())
            .forEach(message -> outbox.publish(message, each.correlation()));
      }
    }
    return stored;
  }
}
