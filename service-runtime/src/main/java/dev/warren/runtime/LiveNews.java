package dev.warren.runtime;

import dev.warren.messages.order.OrderNews;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Gathers what this instance will tell the live feed next. Best effort, and the record of nothing.
 */
public final class LiveNews {
  private static final int MAX_ORDERS = 5000;

  private final Map<String, Long> handled = new ConcurrentHashMap<>();
  private final Map<UUID, OrderNews> orders = new ConcurrentHashMap<>();

  public void countHandled(String type, long count) {
    if (count > 0) {
      handled.merge(type, count, Long::sum);
    }
  }

  /** Of several changes to an order between two reports, only the last is told. */
  public void tell(OrderNews news) {
    if (orders.size() < MAX_ORDERS) {
      orders.merge(
          news.orderId(), news, (held, told) -> told.version() > held.version() ? told : held);
    }
  }

  public Map<String, Long> takeHandled() {
    return take(handled);
  }

  /** Oldest order first. */
  public List<OrderNews> takeOrders() {
    return List.copyOf(take(orders).values());
  }

  private static <K extends Comparable<K>, V> Map<K, V> take(Map<K, V> gathered) {
    var taken = new TreeMap<K, V>();
    List.copyOf(gathered.keySet()).forEach(key -> taken.put(key, gathered.remove(key)));
    return taken;
  }
}
