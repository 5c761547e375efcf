package dev.warren.order.intake;

import dev.warren.messages.order.OrderDetails;
import dev.warren.order.book.Order;
import dev.warren.order.book.Orders;
import dev.warren.order.life.Lifecycle;
import dev.warren.runtime.Correlation;
import dev.warren.runtime.LiveNews;
import dev.warren.runtime.Outbox;
import dev.warren.runtime.database.Columns;
import dev.warren.runtime.database.Database;
import dev.warren.runtime.database.GroupCommit;
import dev.warren.runtime.http.Idempotency;
import dev.warren.runtime.http.Problem;
import dev.warren.runtime.json.Json;
import dev.warren.runtime.work.BusyException;
import dev.warren.runtime.work.Phase;
import dev.warren.runtime.work.Tempo;
import dev.warren.runtime.work.Workers;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Stores new orders, all that are waiting in one commit, together with their first messages. */
@Component
class Intake extends GroupCommit<Intake.Submission, Boolean> {
  private static final Tempo TEMPO = new Tempo(Duration.ofMillis(1), Duration.ofMillis(8));

  private final Database database;
  private final JdbcClient jdbc;
  private final Workers workers;
  private final Orders orders;
  private final Outbox outbox;
  private final LiveNews live;
  private final Clock clock;

  Intake(
      Database database,
      JdbcClient jdbc,
      Workers workers,
      Orders orders,
      Outbox outbox,
      LiveNews live,
      Clock clock) {
    super("order-intake", Phase.INTAKE, database);
    this.live = live;
    this.database = database;
    this.jdbc = jdbc;
    this.workers = workers;
    this.orders = orders;
    this.outbox = outbox;
    this.clock = clock;
  }

  /** Returns the committed order: a new one, or the one that the same request made before. */
  Order place(OrderDetails details, @Nullable Idempotency idempotency) {
    return placeAll(List.of(prepare(details, idempotency, Correlation.current()))).get(0).get();
  }

  Submission prepare(
      OrderDetails details, @Nullable Idempotency idempotency, Correlation correlation) {
    var order = Lifecycle.open(details, clock.instant());
    return new Submission(
        order, Json.TOLERANT.writeValueAsString(order.details()), idempotency, correlation);
  }

  /** For each, what gives its committed order or throws its {@link Problem}. */
  List<Supplier<Order>> placeAll(List<Submission> submissions) {
    Iterator<Boolean> stored = commitAll(submissions).iterator();
    var results = new ArrayList<Supplier<Order>>();
    for (Submission each : submissions) {
      if (stored.next()) {
        live.tell(each.order().news());
        results.add(each::order);
      } else {
        results.add(() -> inPlaceOf(each));
      }
    }
    return results;
  }

  private Order inPlaceOf(Submission unstored) {
    return Optional.ofNullable(unstored.idempotency())
        .flatMap(this::earlierOrder)
        // A commit whose answer was lost is written again, and then meets its own row.
        .or(() -> orders.find(unstored.order().id()))
        .orElseThrow(() -> referenceTaken(unstored.order().details()));
  }

  @Override
  protected Tempo tempo() {
    return TEMPO;
  }

  @Override
  protected List<Boolean> write(List<Submission> batch) {
    return workers.call(() -> database.inTransaction(() -> store(batch)));
  }

  private List<Boolean> store(List<Submission> batch) {
    Set<UUID> stored = insert(batch);
    for (Submission each : batch) {
      Order order = each.order();
      if (stored.contains(order.id())) {
        Lifecycle.announce(order).forEach(message -> outbox.publish(message, each.correlation()));
      }
    }
    return batch.stream().map(each -> stored.contains(each.order().id())).toList();
  }

  /** Leaves out the orders whose key or reference is taken, also by an earlier one in the batch. */
  private Set<UUID> insert(List<Submission> batch) {
    List<Order> fresh = batch.stream().map(Submission::order).toList();
    return jdbc.sql(
            """
            insert into orders (id, status, payment_status, reference, email_key, created_at, details,
                                idempotency_key, fingerprint, watch_token)
            select * from unnest(?::uuid[], ?::text[], ?::text[], ?::text[], ?::text[], ?::timestamptz[],
                                 ?::text[], ?::text[], ?::text[], ?::uuid[])
            on conflict do nothing
            returning id
            """)
        .param(Columns.of(fresh, Order::id))
        .param(Columns.of(fresh, Order::status))
        .param(Columns.of(fresh, order -> order.balance().paymentStatus()))
        .param(Columns.of(fresh, order -> order.details().reference()))
        .param(Columns.of(fresh, order -> Order.emailKey(order.details().customer().email())))
        .param(Columns.of(fresh, Order::createdAt))
        .param(Columns.of(batch, Submission::json))
        .param(Columns.of(batch, Submission::key))
        .param(Columns.of(batch, Submission::fingerprint))
        .param(Columns.of(fresh, Order::watchToken))
        .query((row, number) -> row.getObject(1, UUID.class))
        .set();
  }

  private Optional<Order> earlierOrder(Idempotency idempotency) {
    return jdbc.sql("select id, fingerprint from orders where idempotency_key = ?")
        .param(idempotency.key())
        .query(KeyUse.class)
        .optional()
        .flatMap(
            use -> {
              idempotency.requireSameAs(use.fingerprint());
              return orders.find(use.id());
            });
  }

  private RuntimeException referenceTaken(OrderDetails details) {
    return jdbc.sql("select id from orders where reference = ? and status <> 'CANCELLED'")
        .param(details.reference())
        .query(UUID.class)
        .optional()
        .<RuntimeException>map(
            holder ->
                Problem.of(HttpStatus.CONFLICT, "reference", "already belongs to order " + holder)
                    .with("orderId", holder))
        .orElse(new BusyException("the order that had this reference has just been cancelled"));
  }

  record Submission(
      Order order, String json, @Nullable Idempotency idempotency, Correlation correlation) {
    @Nullable String key() {
      return idempotency == null ? null : idempotency.key();
    }

    @Nullable String fingerprint() {
      return idempotency == null ? null : idempotency.fingerprint();
    }
  }

  record KeyUse(UUID id, String fingerprint) {}
}
