package dev.warren.order.life;

import dev.warren.order.book.Order;
import dev.warren.order.book.Orders;
import dev.warren.runtime.Correlation;
import dev.warren.runtime.database.Database;
import dev.warren.runtime.database.GroupCommit;
import dev.warren.runtime.http.Problem;
import dev.warren.runtime.work.Phase;
import dev.warren.runtime.work.Workers;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Takes the steps that are asked for, all that are waiting in one commit, oldest first. */
@Component
class Amendments extends GroupCommit<Amendments.Request, Supplier<Order>> {
  private final Database database;
  private final Workers workers;
  private final Orders orders;
  private final Changes changes;
  private final Clock clock;

  Amendments(Database database, Workers workers, Orders orders, Changes changes, Clock clock) {
    super("order-amendments", Phase.INTAKE, database);
    this.database = database;
    this.workers = workers;
    this.orders = orders;
    this.changes = changes;
    this.clock = clock;
  }

  /** Returns the order once the step is committed, or throws the step's {@link Problem}. */
  Order take(UUID id, Step step) {
    return commit(new Request(id, step, Correlation.current())).get();
  }

  /** Takes one step on each of the orders. */
  void takeOnAll(List<UUID> ids, Step step) {
    commitAll(ids.stream().map(id -> new Request(id, step, Correlation.current())).toList());
  }

  @Override
  protected List<Supplier<Order>> write(List<Request> batch) {
    return workers.call(() -> database.inTransaction(() -> apply(batch)));
  }

  private List<Supplier<Order>> apply(List<Request> batch) {
    var current = new HashMap<UUID, Order>();
    orders
        .lock(batch.stream().map(Request::orderId).toList())
        .forEach(order -> current.put(order.id(), order));
    var steps = new ArrayList<Change.Caused>();
    var answers = new ArrayList<Supplier<Order>>();
    for (Request request : batch) {
      try {
        Order order =
            Optional.ofNullable(current.get(request.orderId()))
                .orElseThrow(() -> Problem.notFound("order"));
        Change change = request.step().on(order, clock.instant());
        current.put(order.id(), change.after());
        steps.add(new Change.Caused(change, request.correlation()));
        answers.add(change::after);
      } catch (Problem refusal) {
        answers.add(() -> {
          throw refusal;
        });
      }
    }
    changes.write(steps);
    return answers;
  }

  interface Step {
    Change on(Order order, Instant now);
  }

  record Request(UUID orderId, Step step, Correlation correlation) {}
}
