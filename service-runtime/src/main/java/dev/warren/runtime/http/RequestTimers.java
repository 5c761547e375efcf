package dev.warren.runtime.http;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.http.Outcome;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Times calls under Spring's name for that metric, with the labels that tell calls apart. */
final class RequestTimers {
  private final Map<Kind, Timer> timers = new ConcurrentHashMap<>();
  private final MeterRegistry meters;

  RequestTimers(MeterRegistry meters) {
    this.meters = meters;
  }

  /** With no route the method is left out too, because a stranger can make one up. */
  void record(String method, String route, int status, long nanos) {
    Kind kind =
        route.isEmpty() ? new Kind("UNKNOWN", "UNKNOWN", status) : new Kind(method, route, status);
    timers.computeIfAbsent(kind, this::register).record(nanos, TimeUnit.NANOSECONDS);
  }

  private Timer register(Kind kind) {
    return Timer.builder("http.server.requests")
        .tag("method", kind.method())
        .tag("uri", kind.route())
        .tag("status", String.valueOf(kind.status()))
        .tag("outcome", Outcome.forStatus(kind.status()).name())
        .register(meters);
  }

  private record Kind(String method, String route, int status) {}
}
