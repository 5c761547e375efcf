package dev.warren.runtime.schedule;

import dev.warren.runtime.Ids;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;

/**
 * Deletes old rows in short transactions. Instances share the work, since each skips locked rows.
 */
final class Retention {
  private static final Logger log = LoggerFactory.getLogger(Retention.class);
  private static final int ROWS_AT_ONCE = 1000;

  private final List<Aging> tables;
  private final JdbcClient jdbc;
  private final Clock clock;
  private final MeterRegistry meters;

  Retention(List<Aging> tables, JdbcClient jdbc, Clock clock, MeterRegistry meters) {
    this.tables = tables;
    this.jdbc = jdbc;
    this.clock = clock;
    this.meters = meters;
  }

  @Scheduled(
      fixedRateString = "${retention.interval}",
      initialDelayString = "${retention.interval}")
  void deleteOldRows() {
    for (Aging aging : tables) {
      long deleted = 0;
      int last;
      do {
        last = deleteSome(aging);
        deleted += last;
      } while (last == ROWS_AT_ONCE && !Thread.currentThread().isInterrupted());
      if (deleted > 0) {
        meters
            .counter("warren.retention.deleted", "table", aging.table())
            .increment((double) deleted);
        log.info("Deleted {} old rows from {}", deleted, aging.table());
      }
    }
  }

  private int deleteSome(Aging aging) {
    Instant cutoff = clock.instant().minus(aging.age());
    return jdbc.sql(
            """
            delete from %1$s where ctid = any (array(
              select ctid from %1$s where %2$s limit %3$d for update skip locked))
            """
                .formatted(aging.table(), aging.condition(), ROWS_AT_ONCE))
        .param("cutoff", cutoff.atOffset(ZoneOffset.UTC))
        .param("cutoffId", Ids.lowestAt(cutoff))
        .update();
  }
}
