package dev.warren.runtime.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The statements on {@code runtime.outbox}. */
final class OutboxTable {
  private static final int MAX_BATCH_ROWS = 200;
  private static final int MAX_BATCH_MESSAGES = 500;
  private static final int MAX_BATCH_BYTES = 4 << 20;
  // Where a message names its order.
  private static final int HEAD_BYTES = 1000;
  private static final int MAX_LISTED = 100;

  private final JdbcClient jdbc;

  OutboxTable(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  /** Returns the lowest row number that it used. */
  long insert(List<Outgoing> messages) {
    List<Parcel> parcels = Parcel.pack(messages);
    return jdbc.sql(
            """
            with added as (
              insert into runtime.outbox (exchange, routing_key, message_id, correlation_id, body, messages)
              select * from unnest(?::text[], ?::text[], ?::text[], ?::text[], ?::bytea[], ?::int[])
              returning id)
            select min(id) from added
            """)
        .param(lines(parcels, message -> message.route().exchange()))
        .param(lines(parcels, message -> message.route().key()))
        .param(lines(parcels, message -> message.properties().getMessageId()))
        .param(lines(parcels, message -> message.properties().getCorrelationId()))
        .param(parcels.stream().map(Parcel::bodies).toArray(byte[][]::new))
        .param(Columns.of(parcels, parcel -> parcel.messages().size()))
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
              select id, messages, octet_length(body) as size from runtime.outbox
              where id >= ? and (retry_at is null or retry_at <= now())
              order by id limit %d for update skip locked),
            sized as (
              select id, sum(messages) over earlier - messages as messages_before,
                     sum(size) over earlier - size as bytes_before
              from due window earlier as (order by id)),
            taken as (
              delete from runtime.outbox
              where id = any (array(select id from sized where messages_before < %d and bytes_before < %d))
              returning *)
            select id, exchange, routing_key, message_id, correlation_id, body, created_at, refusals,
                   (select set_config('synchronous_commit', 'off', true))
            from taken order by id
            """
                .formatted(MAX_BATCH_ROWS, MAX_BATCH_MESSAGES, MAX_BATCH_BYTES))
        .param(fromRow)
        .query(OutboxTable::row)
        .list();
  }

  /** Whether a limit may have kept further rows out of these. */
  static boolean isFullBatch(List<Row> rows) {
    List<Outgoing> messages = rows.stream().flatMap(row -> row.messages().stream()).toList();
    return rows.size() == MAX_BATCH_ROWS
        || messages.size() >= MAX_BATCH_MESSAGES
        || messages.stream().mapToLong(message -> message.body().length + 1).sum()
            >= MAX_BATCH_BYTES;
  }

  /**
   * Gives a refused message a row of its own, to be tried after a wait that doubles up to about a
   * minute.
   */
  void putBack(Row row, Outgoing message, String cause) {
    jdbc.sql(
            """
            insert into runtime.outbox (exchange, routing_key, message_id, correlation_id, body,
                                        created_at, refusals, cause, retry_at)
            values (?, ?, ?, ?, ?, ?, ?, ?, now() + make_interval(secs => ?))
            """)
        .params(message.route().exchange(), message.route().key())
        .params(message.properties().getMessageId(), message.properties().getCorrelationId())
        .params(message.body(), row.createdAt(), row.refusals() + 1, Causes.oneLine(cause))
        .param(1 << Math.min(row.refusals(), 6))
        .update();
  }

  Backlog backlog() {
    return jdbc.sql(
            """
            select coalesce(sum(messages), 0) as waiting, count(cause) as refused,
                   coalesce(extract(epoch from now() - min(created_at)), 0) as oldest_seconds
            from runtime.outbox
            """)
        .query(Backlog.class)
        .single();
  }

  /** Searches the bodies: an index would cost every message, and the table is mostly empty. */
  Optional<Waiting> oldestAbout(UUID orderId) {
    String mention = "\"orderId\":\"" + orderId;
    return jdbc.sql(
            """
            select *, extract(epoch from now() - created_at) as seconds
            from runtime.outbox where position(convert_to(?, 'UTF8') in substring(body for ?)) > 0
            order by id limit 1
            """)
        .params(mention, Parcel.OPEN_BYTES + HEAD_BYTES)
        .query((row, _) ->
            new Waiting(
                Parcel.read(row).messages().stream()
                    .filter(message -> new String(message.body(), UTF_8).contains(mention))
                    .findFirst()
                    .orElseThrow()
                    .route()
                    .key(),
                row.getString("cause"),
                row.getDouble("seconds")))
        .optional();
  }

  List<Refused> oldestRefused() {
    return jdbc.sql(
            """
            select message_id, routing_key as type, correlation_id, created_at, refusals, cause
            from runtime.outbox where cause is not null order by created_at, id limit ?
            """)
        .param(MAX_LISTED)
        .query(Refused.class)
        .list();
  }

  private static @Nullable String[] lines(List<Parcel> parcels, Function<Outgoing, String> column) {
    return Columns.of(parcels, parcel -> parcel.lines(column));
  }

  private static Row row(ResultSet row, int number) throws SQLException {
    return new Row(
        row.getLong("id"),
        Parcel.read(row).messages(),
        row.getObject("created_at", OffsetDateTime.class),
        row.getInt("refusals"));
  }

  record Row(long id, List<Outgoing> messages, OffsetDateTime createdAt, int refusals) {}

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
