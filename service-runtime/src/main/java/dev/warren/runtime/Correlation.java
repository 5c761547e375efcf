package dev.warren.runtime;

import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/**
 * Ties a request to every message and log line that follows from it.
 *
 * @param traceparent the caller's W3C trace context, passed on unchanged
 */
public record Correlation(String id, @Nullable String traceparent) {
  private static final String LOG_KEY = "correlationId";
  private static final Pattern ID = Pattern.compile("[\\w.:/+=@-]{1,128}");
  private static final Pattern TRACEPARENT =
      Pattern.compile("[0-9a-f]{2}-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}");
  private static final ThreadLocal<@Nullable Correlation> CURRENT = new ThreadLocal<>();

  /** Takes values from outside. What could forge a log line or a header is replaced or dropped. */
  public static Correlation of(@Nullable String id, @Nullable String traceparent) {
    return new Correlation(
        id != null && ID.matcher(id).matches()
            ? id
            : HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong()),
        traceparent != null && TRACEPARENT.matcher(traceparent).matches() ? traceparent : null);
  }

  /** The correlation that this thread works under, or else a new one. */
  public static Correlation current() {
    var current = CURRENT.get();
    return current != null ? current : of(null, null);
  }

  /** Makes this the thread's correlation until the scope is closed. */
  public Scope enter() {
    var outer = CURRENT.get();
    set(this);
    return () -> set(outer);
  }

  /** Runs an action, typically a log statement, under this correlation. */
  public void run(Runnable action) {
    var scope = enter();
    try (scope) {
      action.run();
    }
  }

  private static void set(@Nullable Correlation correlation) {
    CURRENT.set(correlation);
    if (correlation == null) {
      MDC.remove(LOG_KEY);
    } else {
      MDC.put(LOG_KEY, correlation.id);
    }
  }

  /** The time during which a thread works under one correlation. */
  public interface Scope extends AutoCloseable {
    @Override
    void close();
  }
}
