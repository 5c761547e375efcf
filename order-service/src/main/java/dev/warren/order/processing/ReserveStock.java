package dev.warren.order.processing;

import static java.util.Objects.requireNonNull;

import dev.warren.messages.order.ProcessOrder;
import dev.warren.order.book.Order;
import dev.warren.order.book.OrderStatus;
import dev.warren.order.book.Orders;
import dev.warren.order.life.Change;
import dev.warren.order.life.Changes;
import dev.warren.order.life.Lifecycle;
import dev.warren.order.stock.Stock;
import dev.warren.runtime.Correlation;
import dev.warren.runtime.Envelope;
import dev.warren.runtime.Handler;
import dev.warren.runtime.HopelessMessageException;
import dev.warren.runtime.database.Database;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Reserves the stock of placed orders, or rejects them, oldest first. */
@Component
class ReserveStock implements Handler<ProcessOrder> {
  private final Orders orders;
  private final Stock stock;
  private final Changes changes;
  private final Decisions decisions;
  private final Pace pace;

  ReserveStock(Orders orders, Stock stock, Changes changes, Decisions decisions, Pace pace) {
    this.pace = pace;
    this.orders = orders;
    this.stock = stock;
    this.changes = changes;
    this.decisions = decisions;
  }

  /** Only an order that is {@code PLACED} is decided, and that under its lock. */
  @Override
  public boolean toleratesDuplicates() {
    return true;
  }

  @Override
  public void handle(List<Envelope<ProcessOrder>> batch) {
    pace.whileDeciding(batch.size(), () -> decide(batch));
  }

  private void decide(List<Envelope<ProcessOrder>> batch) {
    var correlations = new HashMap<UUID, Correlation>();
    batch.forEach(each -> correlations.putIfAbsent(each.data().orderId(), each.correlation()));
    List<Order> locked = orders.lock(correlations.keySet());
    if (locked.size() < correlations.size()) {
      throw new HopelessMessageException("No order has this orderId");
    }
    List<Order> placed =
        locked.stream().filter(order -> order.status() == OrderStatus.PLACED).toList();
    if (placed.isEmpty()) {
      return;
    }
    List<List<String>> shortSkus =
        stock.reserve(placed.stream().map(order -> order.bySku(order.unshipped())).toList());
    var steps = new ArrayList<Change.Caused>();
    for (int i = 0; i < placed.size(); i++) {
      Order order = placed.get(i);
      steps.add(
          new Change.Caused(
              Lifecycle.decide(order, shortSkus.get(i)),
              requireNonNull(correlations.get(order.id()))));
    }
    changes.write(steps);
    Database.afterCommit(decisions::wake);
  }
}
