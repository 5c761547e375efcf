package dev.warren.order.processing;

import dev.warren.order.book.Order;
import dev.warren.order.book.Orders;
import dev.warren.runtime.work.BackgroundLoop;
import dev.warren.runtime.work.Phase;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/**
 * Answers requests that wait for a stock decision, all with one query. A decision on this instance
 * wakes it; the interval finds those made on another.
 */
@Component
public class Decisions extends BackgroundLoop {
  private final Queue<Waiter> waiters = new ConcurrentLinkedQueue<>();
  private final Orders orders;

  Decisions(Orders orders) {
    super("order-decisions", Phase.WAITING_REQUESTS, Duration.ofMillis(50));
    this.orders = orders;
  }

  /** Completes with the decided order, or with the given one when the time is up. */
  public CompletableFuture<Order> await(Order placed, Duration timeout) {
    var answer = new CompletableFuture<Order>();
    waiters.add(new Waiter(placed, answer));
    if (isStopping()) {
      finish();
    }
    return answer.completeOnTimeout(placed, timeout.toMillis(), TimeUnit.MILLISECONDS);
  }

  @Override
  protected void step() {
    waiters.removeIf(waiter -> waiter.answer().isDone());
    List<UUID> ids = waiters.stream().map(waiter -> waiter.placed().id()).toList();
    if (ids.isEmpty()) {
      return;
    }
    Map<UUID, Order> decided =
        orders.findDecided(ids).stream().collect(Collectors.toMap(Order::id, order -> order));
    for (Waiter waiter : waiters) {
      Order order = decided.get(waiter.placed().id());
      if (order != null) {
        waiter.answer().complete(order);
      }
    }
  }

  @Override
  protected void finish() {
    waiters.forEach(waiter -> waiter.answer().complete(waiter.placed()));
  }

  private record Waiter(Order placed, CompletableFuture<Order> answer) {}
}
