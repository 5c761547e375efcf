package dev.warren.notification.webhook;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One event on its way to one webhook.
 *
 * @param id the event's, and the {@code webhook-id} of every attempt
 */
record Delivery(
    UUID id,
    String type,
    Delivery.Status status,
    Instant createdAt,
    @Nullable Instant nextAttemptAt,
    List<Delivery.Call> attempts) {
  enum Status {
    PENDING,
    DELIVERED,
    FAILED
  }

  /**
   * One attempt.
   *
   * @param status absent if there was no answer
   * @param reply the start of the answer's body, or else what went wrong
   */
  record Call(Instant at, @Nullable Integer status, String reply) {
    boolean succeeded() {
      return status != null && status / 100 == 2;
    }
  }
}
