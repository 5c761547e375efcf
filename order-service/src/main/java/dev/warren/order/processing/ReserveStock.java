package dev.warren.order.processing;

import static java.util.Objects.requireNonNull;

import dev.warren.messages.order.OrderConfirmed;
import dev.warren.messages.order.OrderRejected;
import dev.warren.messages.order.ProcessOrder;
import dev.warren.messages.order.Rejection;
import dev.warren.order.book.Order;
import dev.warren.order.book.OrderStatus;
import dev.warren.order.book.Orders;
import dev.warren.order.stock.Claim;
import dev.warren.order.stock.Stock;
import dev.warren.runtime.Correlation;
import dev.warren.runtime.Envelope;
import dev.warren.runtime.Handler;
import dev.warren.runtime.HopelessMessageException;
import dev.warren.runtime.Outbox;
import dev.warren.runtime.database.Columns;
import dev.warren.runtime.database.Database;
import dev.warren.runtime.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Confirms or rejects placed orders, oldest first. */
@Component
class ReserveStock implements Handler<ProcessOrder> {
  private static final int MAX_BATCH_BYTES = 8 << 20;

  private final Orders orders;
  private final Stock stock;
  private final Outbox outbox;
  private final JdbcClient jdbc;
  private final Decisions decisions;

  ReserveStock(Orders orders, Stock stock, Outbox outbox, JdbcClient jdbc, Decisions decisions) {
    this.orders = orders;
    this.stock = stock;
    this.outbox = outbox;
    this.jdbc = jdbc;
    this.decisions = decisions;
  }

  /** Only an order that is {@code PLACED} is decided, and that under its lock. */
  @Override
  public boolean toleratesDuplicates() {
    return true;
  }

  @Override
  public void handle(List<Envelope<ProcessOrder>> batch) {
    var correlations = new HashMap<UUID, Correlation>();
    batch.forEach(each -> correlations.putIfAbsent(each.data().orderId(), each.correlation()));
    if (correlations.size() > 1 && orders.sizeOf(correlations.keySet()) > MAX_BATCH_BYTES) {
      // The runtime halves a batch that fails, and uses no attempt for that.
      throw new IllegalStateException("These orders are too large to be held in memory together");
    }
    List<Order> locked = orders.lock(correlations.keySet());
    if (locked.size() < correlations.size()) {
      throw new HopelessMessageException("No order has this orderId");
    }
    List<Order> placed =
        locked.stream().filter(order -> order.status() == OrderStatus.PLACED).toList();
    if (placed.isEmpty()) {
      return;
    }

    List<Claim> claims =
        stock.reserve(placed.stream().map(order -> order.details().lines()).toList());
    var changes = new ArrayList<Change>();
    for (int i = 0; i < placed.size(); i++) {
      Order order = placed.get(i);
      changes.add(decide(order, claims.get(i), requireNonNull(correlations.get(order.id()))));
    }
    write(changes);
    Database.afterCommit(decisions::wake);
  }

  private Change decide(Order order, Claim claim, Correlation correlation) {
    int version = order.version() + 1;
    if (claim.shortSkus().isEmpty()) {
      outbox.publish(new OrderConfirmed(order.id(), version, order.details()), correlation);
      String reservation = Json.TOLERANT.writeValueAsString(claim.reserved());
      return new Change(order.id(), OrderStatus.CONFIRMED, null, reservation);
    }
    var reason = Rejection.outOfStock(claim.shortSkus());
    outbox.publish(new OrderRejected(order.id(), version, reason, order.details()), correlation);
    return new Change(
        order.id(), OrderStatus.REJECTED, Json.TOLERANT.writeValueAsString(reason), null);
  }

  private void write(List<Change> changes) {
    jdbc.sql(
            """
            update orders
            set status = change.status, reason = change.reason, reservation = change.reservation,
                version = version + 1
            from unnest(?::uuid[], ?::text[], ?::text[], ?::text[])
                 as change (id, status, reason, reservation)
            where orders.id = change.id
            """)
        .param(Columns.of(changes, Change::id))
        .param(Columns.of(changes, Change::status))
        .param(Columns.of(changes, Change::reason))
        .param(Columns.of(changes, Change::reservation))
        .update();
  }

  private record Change(
      UUID id, OrderStatus status, @Nullable String reason, @Nullable String reservation) {}
}
