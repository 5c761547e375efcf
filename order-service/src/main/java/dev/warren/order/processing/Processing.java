package dev.warren.order.processing;

import dev.warren.messages.order.OrderPlaced;
import dev.warren.messages.order.ProcessOrder;
import dev.warren.order.book.Order;
import dev.warren.order.book.OrderStatus;
import dev.warren.order.book.Orders;
import dev.warren.runtime.Correlation;
import dev.warren.runtime.Outbox;
import dev.warren.runtime.database.Database;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Sends orders on their way to the stock decision. */
@Component
public class Processing {
  private final Outbox outbox;
  private final Database database;
  private final JdbcClient jdbc;
  private final Orders orders;

  Processing(Outbox outbox, Database database, JdbcClient jdbc, Orders orders) {
    this.outbox = outbox;
    this.database = database;
    this.jdbc = jdbc;
    this.orders = orders;
  }

  /** Publishes the messages of an order that becomes {@code PLACED} in this transaction. */
  public void announce(UUID id, int version, @Nullable String reference, Correlation correlation) {
    outbox.publish(new OrderPlaced(id, version, reference), correlation);
    outbox.publish(new ProcessOrder(id), correlation);
  }

  /** Places a held or rejected order, and leaves any other alone. False if there is none. */
  boolean release(UUID id) {
    return database.inTransaction(
        () -> {
          Optional<Order> found = orders.lock(List.of(id)).stream().findFirst();
          found
              .filter(
                  order ->
                      order.status() == OrderStatus.HELD || order.status() == OrderStatus.REJECTED)
              .ifPresent(this::place);
          return found.isPresent();
        });
  }

  private void place(Order order) {
    int version = order.version() + 1;
    jdbc.sql("update orders set status = 'PLACED', reason = null, version = ? where id = ?")
        .params(version, order.id())
        .update();
    announce(order.id(), version, order.details().reference(), Correlation.current());
  }
}
