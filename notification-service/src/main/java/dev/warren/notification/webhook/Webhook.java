package dev.warren.notification.webhook;

import static java.util.stream.Collectors.toSet;

import dev.warren.messages.Events;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A subscription as the API shows it.
 *
 * @param events topic patterns
 * @param pausedUntil set while the endpoint's {@code Retry-After} lasts
 * @param secret shown only when it is new
 */
record Webhook(
    UUID id,
    String url,
    List<String> events,
    boolean enabled,
    @Nullable String disabledBecause,
    @Nullable Instant pausedUntil,
    Instant createdAt,
    @Nullable String secret) {
  Set<String> types() {
    return typesOf(events);
  }

  static Set<String> typesOf(List<String> patterns) {
    return patterns.stream().flatMap(pattern -> Events.matching(pattern).stream()).collect(toSet());
  }

  Webhook showing(String newSecret) {
    return new Webhook(
        id, url, events, enabled, disabledBecause, pausedUntil, createdAt, newSecret);
  }

  @Override
  public String toString() {
    return "Webhook " + id;
  }
}
