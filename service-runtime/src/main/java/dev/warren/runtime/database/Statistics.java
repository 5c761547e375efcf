package dev.warren.runtime.database;

import dev.warren.runtime.work.BackgroundLoop;
import dev.warren.runtime.work.Phase;
import java.time.Duration;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Has small tables analysed as soon as they have doubled. A plan that was kept from when its table
 * was tiny may read all of it for each row, and autovacuum would take a minute to replace it.
 */
final class Statistics extends BackgroundLoop {
  private static final int HARMLESS_PAGES = 16;
  private static final int WELL_PLANNED_PAGES = 500;

  private final JdbcClient jdbc;
  private final Database database;

  Statistics(JdbcClient jdbc, Database database) {
    super("table-statistics", Phase.PUBLISHING, Duration.ofSeconds(1));
    this.jdbc = jdbc;
    this.database = database;
  }

  @Override
  protected void step() {
    database.requireUp();
    jdbc.sql(
            """
            select oid::regclass::text from pg_class
            where case when relkind = 'r' and pg_get_userbyid(relowner) = current_user and relpages < ?
              then pg_relation_size(oid) / current_setting('block_size')::int > greatest(2 * relpages, ?) end
            """)
        .params(WELL_PLANNED_PAGES, HARMLESS_PAGES)
        .query(String.class)
        .list()
        .forEach(table -> jdbc.sql("analyze (skip_locked) " + table).update());
  }
}
