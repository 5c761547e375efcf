package dev.warren.order.intake;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.warren.order.book.Order;
import dev.warren.runtime.json.Json;
import tools.jackson.databind.ObjectWriter;

/** An order, and the answer that tells its sender of it. */
record Accepted(Order order, String json) {
  private static final ObjectWriter WITHOUT_DETAILS =
      Json.TOLERANT.rebuild().addMixIn(Order.class, NoDetails.class).build().writerFor(Order.class);

  static Accepted of(Order order) {
    return of(order, Json.TOLERANT.writeValueAsString(order.details()));
  }

  /** The details are most of an order, and a new one has them written for the database already. */
  static Accepted of(Order order, String detailsJson) {
    String rest = WITHOUT_DETAILS.writeValueAsString(order);
    return new Accepted(
        order, rest.substring(0, rest.length() - 1) + "," + detailsJson.substring(1));
  }

  @JsonIgnoreProperties("details")
  private interface NoDetails {}
}
