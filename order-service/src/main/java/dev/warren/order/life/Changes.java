package dev.warren.order.life;

import dev.warren.order.book.Order;
import dev.warren.order.book.OrderStatus;
import dev.warren.order.stock.Stock;
import dev.warren.runtime.LiveNews;
import dev.warren.runtime.Outbox;
import dev.warren.runtime.database.Columns;
import dev.warren.runtime.database.Database;
import dev.warren.runtime.json.Json;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Writes steps within the caller's transaction: the orders, their stock and their messages. */
@Component
public class Changes {
  private final JdbcClient jdbc;
  private final Stock stock;
  private final Outbox outbox;
  private final LiveNews live;
  private final Clock clock;

  Changes(JdbcClient jdbc, Stock stock, Outbox outbox, LiveNews live, Clock clock) {
    this.live = live;
    this.jdbc = jdbc;
    this.stock = stock;
    this.outbox = outbox;
    this.clock = clock;
  }

  /** The caller has locked the orders. One order may take several steps, oldest first. */
  public void write(List<Change.Caused> steps) {
    var whole = new HashMap<UUID, Change>();
    var unreserved = new HashMap<String, Long>();
    var shipped = new HashMap<String, Long>();
    var marks = new HashMap<UUID, String>();
    for (Change.Caused step : steps) {
      Change change = step.change();
      if (!change.isNone()) {
        whole.merge(
            change.after().id(),
            change,
            (first, next) -> new Change(first.before(), next.after(), List.of()));
        change
            .mark()
            .ifPresent(mark ->
                marks.merge(
                    change.after().id(), clock.millis() + " " + mark + "\n", String::concat));
        change.unreserved().forEach((sku, count) -> unreserved.merge(sku, count, Long::sum));
        change.shipped().forEach((sku, count) -> shipped.merge(sku, count, Long::sum));
        change.messages().forEach(message -> outbox.publish(message, step.correlation()));
      }
    }
    if (!whole.isEmpty()) {
      update(whole.values(), marks);
      stock.release(unreserved, shipped);
      Database.afterCommit(
          () -> whole.values().forEach(change -> live.tell(change.after().news())));
    }
  }

  /** Once an order has very many steps, only those that come once in its life are added. */
  private void update(Collection<Change> changes, Map<UUID, String> marks) {
    List<Order> orders = changes.stream().map(Change::after).toList();
    jdbc.sql(
            """
            update orders
            set status = new.status, payment_status = new.payment_status, version = new.version,
                email_key = new.email_key, pay_by = new.pay_by, reason = new.reason,
                details = coalesce(new.details, orders.details),
                payments = coalesce(new.payments, orders.payments),
                shipments = coalesce(new.shipments, orders.shipments),
                changed_at = ?::timestamptz,
                steps = orders.steps || case when length(orders.steps) < 4000
                  or new.steps ~ 'AWAITING|CONFIRMED|CANCELLED|ERASED' then new.steps else '' end
            from unnest(?::uuid[], ?::text[], ?::text[], ?::int[], ?::text[], ?::bigint[], ?::text[],
                        ?::text[], ?::text[], ?::text[], ?::text[])
              as given (id, status, payment_status, version, email_key, pay_by_millis, reason,
                        details, payments, shipments, steps),
              lateral (select given.*, to_timestamp(pay_by_millis / 1000.0) as pay_by) as new
            where orders.id = new.id
            """)
        .param(clock.instant().toString())
        .param(Columns.of(orders, Order::id))
        .param(Columns.of(orders, Order::status))
        .param(Columns.of(orders, order -> order.balance().paymentStatus()))
        .param(Columns.of(orders, Order::version))
        .param(Columns.of(orders, order -> Order.emailKey(order.details().customer().email())))
        .param(Columns.of(orders, Changes::deadlineMillis))
        .param(
            Columns.of(
                orders,
                order ->
                    order.reason() == null
                        ? null
                        : Json.TOLERANT.writeValueAsString(order.reason())))
        .param(Columns.of(changes, change -> jsonIfChanged(change, Order::details)))
        .param(Columns.of(changes, change -> jsonIfChanged(change, Order::payments)))
        .param(Columns.of(changes, change -> jsonIfChanged(change, Order::shipments)))
        .param(Columns.of(orders, order -> marks.getOrDefault(order.id(), "")))
        .update();
  }

  /** Not before 1970: an order may state a time that the database cannot hold. */
  private static @Nullable Long deadlineMillis(Order order) {
    Instant payBy = order.details().payBy();
    return order.status() == OrderStatus.AWAITING_PAYMENT && payBy != null
        ? Math.max(0, payBy.toEpochMilli())
        : null;
  }

  private static @Nullable String jsonIfChanged(Change change, Function<Order, Object> part) {
    Object after = part.apply(change.after());
    return after.equals(part.apply(change.before()))
        ? null
        : Json.TOLERANT.writeValueAsString(after);
  }
}
