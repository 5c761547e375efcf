package dev.warren.order.life;

import dev.warren.runtime.database.Database;
import java.time.Clock;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Cancels orders that were not paid in time. Each is judged under its lock, so only once. */
@Component
class Expiry {
  private static final int ORDERS_AT_ONCE = 200;

  private final Amendments amendments;
  private final Database database;
  private final JdbcClient jdbc;
  private final Clock clock;

  Expiry(Amendments amendments, Database database, JdbcClient jdbc, Clock clock) {
    this.amendments = amendments;
    this.database = database;
    this.jdbc = jdbc;
    this.clock = clock;
  }

  @Scheduled(fixedDelayString = "1s")
  void cancelOverdue() {
    for (boolean more = true; more && !database.dependency().isDown(); ) {
      List<UUID> overdue =
          jdbc.sql("select id from orders where pay_by < ?::timestamptz order by pay_by limit ?")
              .params(clock.instant().toString(), ORDERS_AT_ONCE)
              .query((row, _) -> row.getObject(1, UUID.class))
              .list();
      amendments.takeOnAll(overdue, Lifecycle::expire);
      more = overdue.size() == ORDERS_AT_ONCE;
    }
  }
}
