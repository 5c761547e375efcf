package dev.warren.order.intake;

import dev.warren.messages.order.NewOrder;
import dev.warren.messages.order.OrderDetails;
import dev.warren.order.book.Order;
import dev.warren.order.life.Lifecycle;
import dev.warren.runtime.Correlation;
import dev.warren.runtime.http.FreeJson;
import dev.warren.runtime.http.Idempotency;
import dev.warren.runtime.http.Problem;
import dev.warren.runtime.json.Json;
import jakarta.validation.Validator;
import java.time.Clock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Holds a new order to every rule that needs no database. */
@Component
class OrderCheck {
  private static final int MAX_METADATA_KIBIBYTES = 16;

  private final Validator validator;
  private final Clock clock;

  OrderCheck(Validator validator, Clock clock) {
    this.validator = validator;
    this.clock = clock;
  }

  /** Returns what is to be stored, or throws the {@link Problem}. */
  Candidate admit(
      NewOrder request,
      Function<OrderDetails, @Nullable Idempotency> idempotency,
      Correlation correlation) {
    OrderDetails details = detailsOf(request);
    Order order = Lifecycle.open(details, clock.instant());
    String stored = Json.TOLERANT.writeValueAsString(order.details());
    return new Candidate(
        Accepted.of(order, stored), stored, idempotency.apply(details), correlation);
  }

  private OrderDetails detailsOf(NewOrder order) {
    // A body full of lines is refused before each of them is looked at.
    var violations =
        order.lines().size() > NewOrder.MAX_LINES
            ? validator.validateValue(NewOrder.class, "lines", order.lines())
            : validator.validate(order);
    Problem.unlessNone(violations);
    if (order.currency().getDefaultFractionDigits() < 0) {
      throw Problem.of(
          HttpStatus.BAD_REQUEST, "currency", "must be a currency that prices are paid in");
    }
    if (order.metadata() != null) {
      FreeJson.check("metadata", order.metadata(), MAX_METADATA_KIBIBYTES);
    }
    return order.withTotal(Pricing.totalOf(order));
  }
}
