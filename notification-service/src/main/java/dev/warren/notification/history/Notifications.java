package dev.warren.notification.history;

import dev.warren.runtime.database.Filter;
import dev.warren.runtime.json.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.List;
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

  /** Newest first. */
  List<Notification> search(Filter filter, int limit) {
    return jdbc.sql(
            """
            select id, status, recipient, template, subject, reference, created_at, attempts,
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
        List.of(Json.TOLERANT.readValue(row.getString("attempts"), Notification.Attempt[].class)));
  }
}
