package dev.warren.notification.erasure;

import dev.warren.runtime.Eraser;
import dev.warren.runtime.database.Columns;
import dev.warren.runtime.schedule.Aging;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.context.annotation.Bean;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Runs before the other erasers, so that nothing is recorded behind their backs. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
public class Tombstones implements Eraser {
  private final JdbcClient jdbc;

  Tombstones(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  /** SQL for when the last of these addresses or order ids was erased, or null. */
  public static String timeOf(String... texts) {
    return Stream.of(texts)
        .map(text -> "(select at from erased where digest = " + digestOf(text) + ")")
        .collect(Collectors.joining(", ", "greatest(", ")"));
  }

  /** When each of those was erased, that were. */
  public Map<String, Instant> timesOf(Collection<String> subjects) {
    var times = new HashMap<String, Instant>();
    jdbc.sql(
            "select subject, at from unnest(?::text[]) as subject join erased on digest = "
                + digestOf("subject"))
        .param(Columns.of(subjects))
        .query(row -> {
          times.put(row.getString(1), row.getObject(2, OffsetDateTime.class).toInstant());
        });
    return times;
  }

  /**
   * order-service erases the orders after this, so their events hold the customer a little longer.
   */
  @Override
  public Map<String, Integer> erase(Eraser.Customer customer) {
    jdbc.sql(
            """
            insert into erased
            select %s, now() union select %s, now() + interval '1 minute' from unnest(?::text[]) as id
            on conflict (digest) do update set at = greatest(erased.at, excluded.at)
            """
                .formatted(digestOf("?"), digestOf("id")))
        .param(customer.email())
        .param(Columns.of(customer.orderIds()))
        .update();
    return Map.of();
  }

  @Bean
  Aging oldTombstones() {
    return new Aging("erased", Duration.ofDays(30), "at < :cutoff");
  }

  private static String digestOf(String text) {
    return "sha256(convert_to(lower(" + text + "), 'UTF8'))";
  }
}
