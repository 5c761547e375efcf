package dev.warren.notification.webhook;

import static java.util.Objects.requireNonNullElse;

import dev.warren.runtime.database.Columns;
import dev.warren.runtime.json.Json;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Leases the deliveries whose time has come, and records how their attempts ended. */
@Component
class DueDeliveries {
  static final int CALLS_PER_WEBHOOK = 8;

  private static final Logger log = LoggerFactory.getLogger(DueDeliveries.class);
  private static final Duration TIME_TO_RECORD = Duration.ofSeconds(10);
  private static final Duration SHORT_PAUSE = Duration.ofSeconds(1);
  private static final int MAX_ATTEMPTS_KEPT = 20;
  private static final int GONE = 410;
  private static final Set<Integer> OVERLOADED = Set.of(429, 502, 503, 504);

  private final JdbcClient jdbc;
  private final Webhooks webhooks;
  private final WebhookSettings settings;
  private final MeterRegistry meters;

  DueDeliveries(
      JdbcClient jdbc, Webhooks webhooks, WebhookSettings settings, MeterRegistry meters) {
    this.jdbc = jdbc;
    this.webhooks = webhooks;
    this.settings = settings;
    this.meters = meters;
    Stream.of(Delivery.Status.values())
        .forEach(status ->
            meters.counter("warren.webhook.attempts", "status", status.name()).increment(0));
  }

  /**
   * Takes for each webhook as many as it has room for, given the calls to it that are under way.
   */
  List<Due> lease(Map<UUID, Integer> underWay) {
    return jdbc.sql(
            """
            with due as (
              select next.*, url, secret, case when old_secret_until > now() then old_secret end as old_secret
              from webhook
                left join unnest(?::uuid[], ?::int[]) as busy (id, calls) using (id),
                lateral (
                  select webhook_id, id from webhook_delivery
                  where webhook_id = webhook.id and due_at <= now()
                  order by due_at limit ? - coalesce(calls, 0) for update skip locked) as next
              where disabled_because is null and (paused_until is null or paused_until <= now()))
            update webhook_delivery as delivery set in_call = true, due_at = now() + make_interval(secs => ?)
            from due where delivery.webhook_id = due.webhook_id and delivery.id = due.id
            returning due.*, body, failures
            """)
        .param(Columns.of(underWay.keySet()))
        .param(Columns.of(underWay.values()))
        .param(CALLS_PER_WEBHOOK)
        .param(settings.timeout().plus(TIME_TO_RECORD).toSeconds())
        .query(Due.class)
        .list();
  }

  void record(List<Caller.Ended> calls) {
    List<Result> results = calls.stream().map(this::judge).toList();
    jdbc.sql(
            """
            update webhook_delivery as delivery
            set status = result.status, in_call = false, due_at = now() + make_interval(secs => result.wait),
                failures = failures + (result.status <> 'DELIVERED')::int,
                attempts = case when jsonb_array_length(attempts) < ? then attempts else attempts - 0 end || result.added
            from unnest(?::uuid[], ?::uuid[], ?::text[], ?::float8[], ?::jsonb[]) as result (webhook_id, id, status, wait, added)
            where delivery.webhook_id = result.webhook_id and delivery.id = result.id
              and delivery.status is distinct from 'DELIVERED'
            """)
        .param(MAX_ATTEMPTS_KEPT)
        .param(Columns.of(calls, ended -> ended.due().webhookId()))
        .param(Columns.of(calls, ended -> ended.due().id()))
        .param(Columns.of(results, Result::status))
        .param(Columns.of(results, Result::waitSeconds))
        .param(Columns.of(calls, ended -> Json.TOLERANT.writeValueAsString(List.of(ended.call()))))
        .update();
    results.forEach(result ->
        meters.counter("warren.webhook.attempts", "status", result.status().name()).increment());
  }

  private Result judge(Caller.Ended ended) {
    Due due = ended.due();
    if (ended.call().succeeded()) {
      return new Result(Delivery.Status.DELIVERED, null);
    }
    int status = requireNonNullElse(ended.call().status(), 0);
    if (status == GONE) {
      webhooks.disable(due.webhookId(), due.url(), "It answered 410 Gone");
    } else if (OVERLOADED.contains(status)) {
      webhooks.pause(
          due.webhookId(),
          due.url(),
          ended.retryAfter().isZero() ? SHORT_PAUSE : ended.retryAfter());
    }
    if (status == GONE || due.failures() >= settings.retryDelays().size()) {
      log.warn("Gave up on delivery {} to webhook {}", due.id(), due.webhookId());
      return new Result(Delivery.Status.FAILED, null);
    }
    // Spread out, so that what failed together does not come back together.
    double delay =
        settings.retryDelays().get(due.failures()).toMillis()
            * ThreadLocalRandom.current().nextDouble(1, 1.1);
    return new Result(
        Delivery.Status.PENDING, Math.max(delay, (double) ended.retryAfter().toMillis()) / 1000);
  }

  /** A delivery that this instance holds, with all that its attempt needs. */
  record Due(
      UUID webhookId,
      UUID id,
      String url,
      String secret,
      @Nullable String oldSecret,
      String body,
      int failures) {
    @Override
    public String toString() {
      return "Delivery " + id;
    }
  }

  private record Result(Delivery.Status status, @Nullable Double waitSeconds) {}
}
