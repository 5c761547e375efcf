package dev.warren.runtime.deadletter;

import dev.warren.runtime.Ids;
import dev.warren.runtime.database.Columns;
import dev.warren.runtime.database.Filter;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The record of who replayed and discarded what. It holds no body. */
final class Audit {
  private final JdbcClient jdbc;

  Audit(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  void record(Action action, Actor actor, List<DeadLetter> letters) {
    jdbc.sql(
            """
            insert into runtime.audit (action, actor, note, id, dead_letter_id, type, cause, order_id)
            select ?, ?, ?, * from unnest(?::uuid[], ?::text[], ?::text[], ?::text[], ?::uuid[])
            """)
        .params(action.name(), actor.name())
        .param(actor.note())
        .param(Columns.of(letters, _ -> Ids.next()))
        .param(Columns.of(letters, DeadLetter::id))
        .param(Columns.of(letters, DeadLetter::type))
        .param(Columns.of(letters, DeadLetter::cause))
        .param(Columns.of(letters, DeadLetter::orderId))
        .update();
  }

  /** Newest first. */
  List<AuditEntry> search(Filter filter, int limit) {
    return jdbc.sql(
            "select * from runtime.audit where %s order by id desc limit ?".formatted(filter.sql()))
        .params(filter.values())
        .param(limit)
        .query(AuditEntry.class)
        .list();
  }

  enum Action {
    REPLAYED,
    DISCARDED
  }

  record Actor(String name, @Nullable String note) {}

  record AuditEntry(
      UUID id,
      Instant at,
      Action action,
      String actor,
      @Nullable String note,
      String deadLetterId,
      @Nullable String type,
      String cause,
      @Nullable UUID orderId) {}
}
