package dev.warren.password.limit;

import dev.warren.runtime.Rate;
import dev.warren.runtime.Sha256;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Token buckets in the database, on its clock. Each is one time: when it will be full again. Unlike
 * a library's buckets they join the caller's transaction, so a retried message is counted once.
 */
@Component
public class Allowances {
  private final JdbcClient jdbc;

  Allowances(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  /** Uses one up, and says whether there was one. The name is stored only as a digest. */
  boolean take(String name, Rate rate) {
    return jdbc.sql(
                """
                insert into allowance (name, full_at)
                values (:name, clock_timestamp() + :step * interval '1 microsecond')
                on conflict (name) do update
                set full_at = greatest(allowance.full_at, clock_timestamp())
                              + :step * interval '1 microsecond'
                where allowance.full_at <= clock_timestamp() + :slack * interval '1 microsecond'
                """)
            .params(parameters(name, rate))
            .update()
        == 1;
  }

  /** How long it is until {@link #take} can succeed. */
  Duration waitFor(String name, Rate rate) {
    long micros =
        jdbc.sql(
                """
                select (extract(epoch from full_at - clock_timestamp()) * 1000000)::bigint - :slack
                from allowance where name = :name
                """)
            .params(parameters(name, rate))
            .query(Long.class)
            .optional()
            .orElse(0L);
    return Duration.of(Math.max(0, micros), ChronoUnit.MICROS);
  }

  /** A full bucket is the same as none. */
  public void forgetFull() {
    jdbc.sql(
            """
            delete from allowance where name = any (array(
              select name from allowance where full_at < now() for update skip locked))
            """)
        .update();
  }

  private static Map<String, Object> parameters(String name, Rate rate) {
    long step = rate.stepMicros();
    return Map.of("name", Sha256.of(name), "step", step, "slack", step * (rate.count() - 1));
  }
}
