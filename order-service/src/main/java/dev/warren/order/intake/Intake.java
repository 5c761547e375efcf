package dev.warren.order.intake;

import dev.warren.order.book.Order;
import dev.warren.order.life.Lifecycle;
import dev.warren.runtime.LiveNews;
import dev.warren.runtime.Outbox;
import dev.warren.runtime.database.Database;
import dev.warren.runtime.database.GroupCommit;
import dev.warren.runtime.http.Problem;
import dev.warren.runtime.work.BusyException;
import dev.warren.runtime.work.Phase;
import dev.warren.runtime.work.Tempo;
import dev.warren.runtime.work.Workers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/**
 * Stores new orders, all that are waiting in one commit, together with their first messages. An
 * order may leave its reading and checking to the batch too: in a row they take half as long as on
 * each request's own thread, where that code has left the processor's caches.
 */
@Component
class Intake extends GroupCommit<Supplier<Candidate>, Supplier<Accepted>> {
  private static final Tempo TEMPO = new Tempo(Duration.ofMillis(1), Duration.ofMillis(8));

  private final Database database;
  private final Workers workers;
  private final NewOrders orders;
  private final Outbox outbox;
  private final LiveNews live;

  Intake(Database database, Workers workers, NewOrders orders, Outbox outbox, LiveNews live) {
    super("order-intake", Phase.INTAKE, database);
    this.database = database;
    this.workers = workers;
    this.orders = orders;
    this.outbox = outbox;
    this.live = live;
  }

  /**
   * Returns the committed order: a new one, or the one that the same request made before. Or it
   * throws the order's {@link Problem}.
   *
   * @param candidate gives the same each time, or an order would change its id when its batch is
   *     written again
   */
  Accepted place(Supplier<Candidate> candidate) {
    try {
      return commit(candidate).get();
    } catch (BusyException e) {
      // A bad order is not told to come again.
      var _ = candidate.get();
      throw e;
    }
  }

  /** For each, what returns or throws the same. */
  List<Supplier<Accepted>> placeAll(List<Candidate> candidates) {
    return commitAll(candidates.stream().<Supplier<Candidate>>map(each -> () -> each).toList());
  }

  @Override
  protected Tempo tempo() {
    return TEMPO;
  }

  @Override
  protected List<Supplier<Accepted>> write(List<Supplier<Candidate>> batch) {
    return workers.call(() -> checkAndStore(batch));
  }

  private List<Supplier<Accepted>> checkAndStore(List<Supplier<Candidate>> batch) {
    var stored = new HashSet<UUID>();
    var sound = new ArrayList<Candidate>();
    var answers = new ArrayList<Supplier<Accepted>>();
    for (Supplier<Candidate> each : batch) {
      try {
        Candidate candidate = each.get();
        sound.add(candidate);
        answers.add(() ->
            stored.contains(candidate.order().id())
                ? candidate.answer()
                : Accepted.of(orders.inPlaceOf(candidate)));
      } catch (Problem refusal) {
        answers.add(() -> {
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
