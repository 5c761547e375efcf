package dev.warren.messages.order;

import java.util.List;

/** Why an order was rejected, and the SKUs that were short. */
public record Rejection(String code, List<String> skus) {
  public static Rejection outOfStock(List<String> skus) {
    return new Rejection("OUT_OF_STOCK", skus);
  }
}
