package dev.warren.order.stock;

import dev.warren.messages.order.OrderLine;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Hands out what is available to one order after another. A SKU it does not know is untracked. */
final class Shelf {
  private final Map<String, Long> available;
  private final Map<String, Long> taken = new HashMap<>();

  Shelf(Map<String, Long> available) {
    this.available = available;
  }

  Claim take(List<OrderLine> lines) {
    var wanted = new LinkedHashMap<String, Long>();
    for (OrderLine line : lines) {
      if (available.containsKey(line.sku())) {
        wanted.merge(line.sku(), (long) line.quantity(), Long::sum);
      }
    }
    List<String> shortSkus =
        wanted.entrySet().stream()
            .filter(want -> want.getValue() > left(want.getKey()))
            .map(Map.Entry::getKey)
            .toList();
    if (!shortSkus.isEmpty()) {
      return new Claim(Map.of(), shortSkus);
    }
    wanted.forEach((sku, quantity) -> taken.merge(sku, quantity, Long::sum));
    return new Claim(wanted, List.of());
  }

  /** The sum of all claims so far. */
  Map<String, Long> taken() {
    return taken;
  }

  private long left(String sku) {
    return available.getOrDefault(sku, 0L) - taken.getOrDefault(sku, 0L);
  }
}
