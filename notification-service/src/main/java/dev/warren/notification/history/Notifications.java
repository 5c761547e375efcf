package dev.warren.notification.history;

import dev.warren.messages.order.Customer;
import dev.warren.runtime.Ids;
import dev.warren.runtime.database.Columns;
import dev.warren.runtime.database.Filter;
import dev.warren.runtime.http.Page;
import dev.warren.runtime.http.Problem;
import dev.warren.runtime.json.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Reads the records of mails. */
@Component
public class Notifications {
  private final JdbcClient jdbc;

  Notifications(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  /** Whether an order has a mail from this template, sent or not. */
  public boolean exists(UUID orderId, String template) {
    return jdbc.sql("select exists (select from notification where topic = ? and template = ?)")
        .params(orderId, template)
        .query(Boolean.class)
        .single();
  }

  /** An order's mails, newest first. */
  public List<Notification> about(UUID orderId) {
    return search(new Filter().and("topic = ?::uuid and about_order", orderId), Page.MAX_LIMIT);
  }

  /** The orders whose mail has gone to an address. */
  public List<UUID> ordersMailedTo(String email) {
    return jdbc.sql(
            "select distinct topic from notification where lower(recipient) = lower(?) and about_order")
        .param(email)
        .query((row, _) -> row.getObject(1, UUID.class))
        .list();
  }

  /**
   * Takes the person out of records, and ends those not yet sent. They stay, so that a message
   * which comes again finds its mail done.
   */
  public int blank(Filter which) {
    return jdbc.sql(
            """
            update notification
            set recipient = ?, recipient_name = null, locale = null, subject = '', variables = '{}',
                attempts = '[]', fingerprint = '', waits_until = null, retry_at = null, claimed_by = null,
                status = case when status = 'SENT' then status else 'EXPIRED' end
            where (recipient <> ? or status = 'QUEUED') and %s
            """
                .formatted(which.sql()))
        .params(Customer.ERASED.email(), Customer.ERASED.email())
        .params(which.values())
        .update();
  }

  /** The record, or else the 404. */
  public Notification read(UUID id) {
    return search(new Filter().and("id = ?::uuid", id), 1).stream()
        .findFirst()
        .orElseThrow(() -> Problem.notFound("notification"));
  }

  /** How the mails stand that got their record in a period. */
  public Map<String, Long> countByStatus(Instant from, Instant until) {
    var counts = new TreeMap<String, Long>();
    jdbc.sql("select status, count(*) from notification where id >= ? and id < ? group by 1")
        .params(Ids.lowestAt(from), Ids.lowestAt(until))
        .query(row -> {
          counts.put(row.getString(1), row.getLong(2));
        });
    return counts;
  }

  /** Newest first. */
  List<Notification> search(Filter filter, int limit) {
    return jdbc.sql(
            """
            select id, status, recipient, template, subject, reference, created_at, send_at,
                   resend_of, retry_at, attempts,
                   case when about_order then topic end as order_id
            from notification where %s order by id desc limit ?
            """
                .formatted(filter.sql()))
        .params(filter.values())
        .param(limit)
        .query(Notifications::notification)
        .list();
  }

  private static Notification notification(ResultSet row, int number) throws SQLException {
    return new Notification(
        row.getObject("id", UUID.class),
        Notification.Status.valueOf(row.getString("status")),
        row.getString("recipient"),
        row.getString("template"),
        row.getString("subject"),
        row.getObject("order_id", UUID.class),
        row.getString("reference"),
        row.getObject("created_at", OffsetDateTime.class).toInstant(),
        Columns.instant(row, "send_at"),
        row.getObject("resend_of", UUID.class),
        Columns.instant(row, "retry_at"),
        List.of(Json.TOLERANT.readValue(row.getString("attempts"), Notification.Attempt[].class)));
  }
}
