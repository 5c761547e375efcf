package dev.warren.messages.order;

import java.util.List;

/** Why an order was rejected or cancelled, and the SKUs that were short. */
public record Reason(String code, List<String> skus) {
  public static final Reason CANCELLED_BY_SHOP = new Reason("CANCELLED_BY_SHOP", List.of());
  public static final Reason NOT_PAID = new Reason("NOT_PAID", List.of());

  public static Reason outOfStock(List<String> skus) {
    return new Reason("OUT_OF_STOCK", skus);
  }
}
