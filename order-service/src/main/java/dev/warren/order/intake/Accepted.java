package dev.warren.order.intake;

import dev.warren.order.book.Order;
import dev.warren.runtime.json.Json;

/** An order, and the answer that tells its sender of it. */
record Accepted(Order order, String json) {
  static Accepted of(Order order) {
    return new Accepted(order, Json.TOLERANT.writeValueAsString(order));
  }
}
