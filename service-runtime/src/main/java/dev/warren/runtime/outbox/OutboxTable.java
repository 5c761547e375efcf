package dev.warren.runtime.outbox;

import dev.warren.messages.Route;
import dev.warren.runtime.Causes;
import dev.warren.runtime.broker.Outgoing;
import dev.warren.runtime.database.Columns;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The statements on {@code runtime.outbox}. */
final class OutboxTable {
  static final int MAX_BATCH_ROWS = 500;
  static final int MAX_BATCH_BYTES = 4 << 20;
  private static final int MAX_LISTED = 100;

  private final JdbcClient jdbc;

  OutboxTable(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  /** Returns the lowest row number that it used. */
  long insert(List<Outgoing> messages) {
    return jdbc.sql(
            """
            with added as (
              insert into runtime.outbox (exchange, routing_key, message_id, correlation_id, body)
              select * from unnest(?::text[], ?::text[], ?::text[], ?::text[], ?::bytea[])
              returning id)
            select min(id) from added
            """)
        .param(Columns.of(messages, message -> message.route().exchange()))
        .param(Columns.of(messages, message -> message.route().key()))
        .param(Columns.of(messages, message -> message.properties().getMessageId()))
        .param(Columns.of(messages, message -> message.properties().getCorrelationId()))
        .param(messages.stream().map(Outgoing::body).toArray(byte[][]::new))
        .query(Long.class)
        .single();
  }

  /**
   * Deletes and returns the oldest rows that are due and that no other relay holds. The caller
   * commits only after the broker has confirmed them. That commit need not wait for the disk: if it
   * is lost, the messages are only sent again.
   */
  List<Row> take(long fromRow) {
    return jdbc.sql(
            """
            with due as (
              select id, octet_length(body) as size from runtime.outbox
              where id >= ? and (retry_at is null or retry_at <= now())
              order by id limit %d for update skip locked),
            sized as (select id, sum(size) over (order by id) - size as bytes_before from due),
            taken as (
              delete from runtime.outbox
              where id = any (array(select id from sized where bytes_before < %d))
              returning *)
            select id, exchange, routing_key, message_id, correlation_id, body, created_at, refusals,
                   (select set_config('synchronous_commit', 'off', true))
            from taken order by id
            """
                .formatted(MAX_BATCH_ROWS, MAX_BATCH_BYTES))
        .param(fromRow)
        .query(OutboxTable::row)
        .list();
  }

  /** Puts a refused row back, to be tried after a wait that doubles up to about a minute. */
  void putBack(Row row, String cause) {
    Outgoing message = row.message();
    jdbc.sql(
            """
            insert into runtime.outbox (id, exchange, routing_key, message_id, correlation_id, body,
                                        created_at, refusals, cause, retry_at)
            values (?, ?, ?, ?, ?, ?, ?, ?, ?, now() + make_interval(secs => ?))
            """)
        .params(row.id(), message.route().exchange(), message.route().key())
        .params(message.properties().getMessageId(), message.properties().getCorrelationId())
        .params(message.body(), row.createdAt(), row.refusals() + 1, Causes.oneLine(cause))
        .param(1 << Math.min(row.refusals(), 6))
        .update();
  }

  Backlog backlog() {
    return jdbc.sql(
            """
            select count(*) as waiting, count(cause) as refused,
                   coalesce(extract(epoch from now() - min(created_at)), 0) as oldest_seconds
            from runtime.outbox
            """)
        .query(Backlog.class)
        .single();
  }

  /** Searches the bodies: an index would cost every message, and the table is mostly empty. */
  Optional<Waiting> oldestAbout(UUID orderId) {
    return jdbc.sql(
            """
   select routing_key as type, cause, extract(epoch from now() - created_at) as seconds
   from runtime.outbox where position(convert_to(?, 'UTF8') in substring(body for 1000)) > 0
   order by id limit 1
   """)
        .param("\"orderId\":\"" + orderId)
        .query(Waiting.class)
        .optional();
  }

  List<Refused> oldestRefused() {
    return jdbc.sql(
            """
            select message_id, routing_key as type, correlation_id, created_at, refusals, cause
            from runtime.outbox where cause is not null order by id limit ?
            """)
        .param(MAX_LISTED)
        .query(Refused.class)
        .list();
  }

  private static Row row(ResultSet row, int number) throws SQLException {
    return new Row(
        row.getLong("id"),
        Outgoing.cloudEvent(
            new Route(row.getString("exchange"), row.getString("routing_key")),
            row.getString("message_id"),
            row.getString("correlation_id"),
            row.getBytes("body")),
        row.getObject("created_at", OffsetDateTime.class),
        row.getInt("refusals"));
  }

  record Row(long id, Outgoing message, OffsetDateTime createdAt, int refusals) {}

  record Backlog(long waiting, long refused, double oldestSeconds) {}

  record Refused(
      String messageId,
      String type,
      String correlationId,
      Instant createdAt,
      int refusals,
      String cause) {}

  record Waiting(String type, @Nullable String cause, double seconds) {}
}
