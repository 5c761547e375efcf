package dev.warren.password.limit;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.warren.runtime.Rate;
import dev.warren.runtime.database.Database;
import dev.warren.runtime.http.Problem;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Counts the public calls of each client, and answers 429 to one that makes too many. */
@Component
public class ClientLimits {
  private static final int MAX_REMEMBERED = 50_000;

  // A client that was refused is refused again from here, so its flood never reaches the database.
  private final Cache<String, Instant> refusedUntil =
      Caffeine.newBuilder()
          .maximumSize(MAX_REMEMBERED)
          .expireAfterWrite(Duration.ofMinutes(1))
          .build();
  private final Clients clients;
  private final Allowances allowances;
  private final LimitSettings settings;
  private final Database database;
  private final Clock clock;
  private final Counter refusals;

  ClientLimits(
      Clients clients,
      Allowances allowances,
      LimitSettings settings,
      Database database,
      Clock clock,
      MeterRegistry meters) {
    this.clients = clients;
    this.allowances = allowances;
    this.settings = settings;
    this.database = database;
    this.clock = clock;
    this.refusals = meters.counter("warren.reset.client.refusals");
  }

  /** Counts a request for a link. */
  public void admitRequest(HttpServletRequest request) {
    admit("requests from " + clients.of(request), settings.requestsPerClient());
  }

  /** Counts a call that presents a token. */
  public void admitSubmit(HttpServletRequest request) {
    admit("submits from " + clients.of(request), settings.submitsPerClient());
  }

  private void admit(String name, Rate rate) {
    Instant until = refusedUntil.getIfPresent(name);
    if (until == null || !clock.instant().isBefore(until)) {
      database.requireUp();
      if (allowances.take(name, rate)) {
        return;
      }
      until = clock.instant().plus(allowances.waitFor(name, rate));
      refusedUntil.put(name, until);
    }
    refusals.increment();
    long seconds = Math.max(0, Duration.between(clock.instant(), until).toSeconds()) + 1;
    var problem =
        new Problem(HttpStatus.TOO_MANY_REQUESTS, "Too many tries; wait " + seconds + " s");
    problem.getHeaders().set(HttpHeaders.RETRY_AFTER, String.valueOf(seconds));
    throw problem;
  }
}
