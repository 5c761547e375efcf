package dev.warren.order.summary;

import dev.warren.messages.notification.SendSummary;
import dev.warren.runtime.Ids;
import dev.warren.runtime.Outbox;
import dev.warren.runtime.database.Database;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Optional;
import java.util.TreeMap;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.support.CronExpression;
import org.springframework.stereotype.Component;

/** Has the operator mailed what has happened since the last summary, once for all instances. */
@Component
@EnableConfigurationProperties(SummarySettings.class)
class DailySummary {
  /** A timer can fire a moment before the wall clock has reached its time. */
  private static final Duration EARLY = Duration.ofMillis(250);

  private final SummarySettings settings;
  private final ZoneId zone;
  private final Database database;
  private final JdbcClient jdbc;
  private final Outbox outbox;
  private final Clock clock;

  DailySummary(
      SummarySettings settings,
      ZoneId zone,
      Database database,
      JdbcClient jdbc,
      Outbox outbox,
      Clock clock) {
    this.settings = settings;
    this.zone = zone;
    this.database = database;
    this.jdbc = jdbc;
    this.outbox = outbox;
    this.clock = clock;
  }

  @Scheduled(cron = "${summary.cron}", zone = "${shop.time-zone}")
  void send() {
    if (!settings.to().isEmpty()) {
      Instant now = clock.instant();
      database.inTransaction(() -> sendUnlessSent(now));
    }
  }

  private boolean sendUnlessSent(Instant now) {
    Optional<Instant> last =
        jdbc.sql("select covered_until from summary where only_row for update")
            .query(OffsetDateTime.class)
            .optional()
            .map(OffsetDateTime::toInstant);
    if (last.isPresent() && !isDue(last.get(), now)) {
      return false;
    }
    jdbc.sql("update summary set covered_until = ?::timestamptz where only_row")
        .param(now.toString())
        .update();
    outbox.publish(figures(last.orElse(now.minus(Duration.ofDays(1))), now));
    return true;
  }

  private boolean isDue(Instant last, Instant now) {
    ZonedDateTime next = CronExpression.parse(settings.cron()).next(last.plus(EARLY).atZone(zone));
    return next != null && !next.toInstant().isAfter(now.plus(EARLY));
  }

  private SendSummary figures(Instant from, Instant until) {
    var placed = new TreeMap<String, Long>();
    var sales = new TreeMap<String, BigDecimal>();
    jdbc.sql(
            """
            select status, currency, count(*), sum(total)
            from orders, json_to_record(details::json) as sent (currency text, total numeric)
            where id >= ? and id < ? group by 1, 2
            """)
        .params(Ids.lowestAt(from), Ids.lowestAt(until))
        .query(row -> {
          placed.merge(row.getString(1), row.getLong(3), Long::sum);
          if (row.getString(1).matches("CONFIRMED|PARTLY_SHIPPED|SHIPPED")) {
            sales.merge(row.getString(2), row.getBigDecimal(4), BigDecimal::add);
          }
        });
    var totals = new TreeMap<String, String>();
    sales.forEach((currency, total) -> totals.put(currency, total.toPlainString()));
    return new SendSummary(
        Ids.next(),
        settings.to(),
        from,
        until,
        placed,
        totals,
        count(
            "orders where status = 'PLACED' and coalesce(changed_at, created_at) < now() - interval '1 minute'"),
        count("orders where payment_status = 'REFUND_DUE'"),
        count("stock where on_hand < reserved"));
  }

  private long count(String rows) {
    return jdbc.sql("select count(*) from " + rows).query(Long.class).single();
  }
}
