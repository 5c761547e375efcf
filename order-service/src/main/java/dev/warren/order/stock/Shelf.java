package dev.warren.order.stock;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Hands out what is available to one order after another. A SKU it does not know is untracked. */
final class Shelf {
  private final Map<String, Long> available;

  Shelf(Map<String, Long> available) {
    this.available = new HashMap<>(available);
  }

  /** Takes all that is wanted, or else nothing. Returns the SKUs that are short. */
  List<String> take(Map<String, Long> wanted) {
    List<String> shortSkus =
        wanted.entrySet().stream()
            .filter(want -> want.getValue() > available.getOrDefault(want.getKey(), Long.MAX_VALUE))
            .map(Map.Entry::getKey)
            .toList();
    if (shortSkus.isEmpty()) {
      wanted.forEach(
          (sku, quantity) -> available.computeIfPresent(sku, (_, left) -> left - quantity));
    }
    return shortSkus;
  }
}
