package dev.warren.runtime;

import dev.warren.messages.Route;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one service knows of an order. */
public record Trail(List<Trail.Entry> entries, @Nullable Blocker blocker) {
  /** Where notification-service gives its trail, for an order's id and {@link Owed}. */
  public static final String PATH = "/api/v1/admin/trails/";

  /** One thing that happened. */
  public record Entry(Instant at, String service, String what) {}

  /**
   * The mail that an order should have had.
   *
   * @param mails how many, by the type of the event that calls for them
   * @param late whether it has had time to arrive
   */
  public record Owed(Map<String, Integer> mails, boolean late) {
    public int count(Class<?> event) {
      return mails.getOrDefault(Route.of(event).key(), 0);
    }
  }
}
