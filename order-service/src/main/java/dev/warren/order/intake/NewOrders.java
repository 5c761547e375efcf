package dev.warren.order.intake;

import dev.warren.order.book.Order;
import dev.warren.order.book.Orders;
import dev.warren.runtime.database.Columns;
import dev.warren.runtime.http.Idempotency;
import dev.warren.runtime.http.Problem;
import dev.warren.runtime.work.BusyException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Stores new orders, each key and each reference once. */
@Component
class NewOrders {
  private final JdbcClient jdbc;
  private final Orders orders;

  NewOrders(JdbcClient jdbc, Orders orders) {
    this.jdbc = jdbc;
    this.orders = orders;
  }

  /** Leaves out the orders whose key or reference is taken, also by an earlier one in the batch. */
  Set<UUID> insert(List<Candidate> batch) {
    List<Order> fresh = batch.stream().map(Candidate::order).toList();
    return jdbc.sql(
            """
            insert into orders (id, status, payment_status, reference, email_key, created_at,
                                details, idempotency_key, fingerprint, watch_token)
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
        .param(Columns.of(batch, Candidate::details))
        .param(Columns.of(batch, Candidate::key))
        .param(Columns.of(batch, Candidate::fingerprint))
        .param(Columns.of(fresh, Order::watchToken))
        .query((row, _) -> row.getObject(1, UUID.class))
        .set();
  }

  /** The order that the same request made before, or else the {@link Problem}. */
  Order inPlaceOf(Candidate leftOut) {
    return Optional.ofNullable(leftOut.idempotency())
        .flatMap(this::earlierOrder)
        // A commit whose answer was lost is written again, and then meets its own row.
        .or(() -> orders.find(leftOut.order().id()))
        .orElseThrow(() -> referenceTaken(leftOut.order()));
  }

  private Optional<Order> earlierOrder(Idempotency idempotency) {
    return jdbc.sql("select id, fingerprint from orders where idempotency_key = ?")
        .param(idempotency.key())
        .query(KeyUse.class)
        .optional()
        .flatMap(use -> {
          idempotency.requireSameAs(use.fingerprint());
          return orders.find(use.id());
        });
  }

  private RuntimeException referenceTaken(Order order) {
    return jdbc.sql("select id from orders where reference = ? and status <> 'CANCELLED'")
        .param(order.details().reference())
        .query(UUID.class)
        .optional()
        .<RuntimeException>map(holder ->
            Problem.of(HttpStatus.CONFLICT, "reference", "already belongs to order " + holder)
                .with("orderId", holder))
        .orElse(new BusyException("the order that had this reference has just been cancelled"));
  }

  record KeyUse(UUID id, String fingerprint) {}
}
