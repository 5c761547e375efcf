package dev.warren.order.intake;

import dev.warren.order.book.Order;
import dev.warren.runtime.Correlation;
import dev.warren.runtime.http.Idempotency;
import org.jspecify.annotations.Nullable;

/**
 * An order that has passed its checks, and is stored unless its key or reference is taken.
 *
 * @param details as they are stored
 */
record Candidate(
    Accepted answer, String details, @Nullable Idempotency idempotency, Correlation correlation) {
  Order order() {
    return answer.order();
  }

  @Nullable String key() {
    return idempotency == null ? null : idempotency.key();
  }

  @Nullable String fingerprint() {
    return idempotency == null ? null : idempotency.fingerprint();
  }
}
