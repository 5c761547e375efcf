package dev.warren.notification.webhook;

import static java.util.Objects.requireNonNull;

import dev.warren.runtime.database.Columns;
import dev.warren.runtime.database.Filter;
import dev.warren.runtime.json.Json;
import dev.warren.runtime.schedule.Aging;
import dev.warren.runtime.schedule.RetentionSettings;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The log of deliveries, as people read it and act on it. */
@Component
public class Deliveries {
  private static final int ROWS_AT_ONCE = 1000;

  // A call that is under way keeps its lease, or the event would be posted twice at once.
  private static final String AGAIN =
      """
      update webhook_delivery
      set status = 'PENDING', failures = 0, due_at = case when in_call then due_at else now() end
      where webhook_id = :webhook and
      """;

  private final JdbcClient jdbc;

  Deliveries(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  /** What an operator should look at. */
  public Trouble trouble() {
    return jdbc.sql(
            """
            select (select count(disabled_because) from webhook) as disabled,
                   count(*) filter (where status = 'PENDING' and failures > 0) as retrying,
                   count(*) filter (where status = 'FAILED') as failed
            from webhook join webhook_delivery on webhook_id = webhook.id where status <> 'DELIVERED'
            """)
        .query(Trouble.class)
        .single();
  }

  /** What still waits for an endpoint that is being called stays, however old it is. */
  @Bean
  Aging oldDeliveries(RetentionSettings keep) {
    return new Aging(
        "webhook_delivery",
        keep.webhooks(),
        """
        created_at < :cutoff and (due_at is null or not exists (
          select from webhook where id = webhook_id and disabled_because is null))
        """);
  }

  /** Newest first. */
  List<Delivery> search(UUID webhookId, Filter filter, int limit) {
    return jdbc.sql(
            "select id, type, status, created_at, due_at, attempts from webhook_delivery where webhook_id = ? and %s order by id desc limit ?"
                .formatted(filter.sql()))
        .param(webhookId)
        .params(filter.values())
        .param(limit)
        .query(Deliveries::delivery)
        .list();
  }

  /** Newest first. The subquery keeps the planner from walking all of the webhook's deliveries. */
  List<Delivery> about(UUID orderId, UUID webhookId, int limit) {
    return jdbc.sql(
            """
            with found as materialized (
              select webhook_id, id, type, status, created_at, due_at, attempts from webhook_delivery where about = ?)
            select * from found where webhook_id = ? order by id desc limit ?
            """)
        .params(orderId.toString(), webhookId, limit)
        .query(Deliveries::delivery)
        .list();
  }

  boolean redeliver(UUID webhookId, UUID id) {
    return jdbc.sql(AGAIN + "id = :id").param("webhook", webhookId).param("id", id).update() == 1;
  }

  /**
   * Those that were given up on, and those that wait for a retry; a few at a time, so that no
   * dispatcher waits long for a lock.
   */
  int redeliverFailed(UUID webhookId) {
    int queued = 0;
    for (Delivery.Status status : List.of(Delivery.Status.PENDING, Delivery.Status.FAILED)) {
      List<String> ids = redeliverSome(webhookId, status, new UUID(0, 0).toString());
      while (!ids.isEmpty()) {
        queued += ids.size();
        ids = redeliverSome(webhookId, status, Collections.max(ids));
      }
    }
    return queued;
  }

  private List<String> redeliverSome(UUID webhookId, Delivery.Status status, String after) {
    return jdbc.sql(
            AGAIN
                + """
                id = any (array(
                  select id from webhook_delivery
                  where webhook_id = :webhook and status = '%s' and id > :after::uuid and failures > 0
                  order by id limit %d for update skip locked))
                returning id
                """
                    .formatted(status, ROWS_AT_ONCE))
        .param("webhook", webhookId)
        .param("after", after)
        .query((row, _) -> row.getString(1))
        .list();
  }

  /**
   * Counts of disabled webhooks, and of deliveries that have failed and will or will not be tried
   * again.
   */
  public record Trouble(long disabled, long retrying, long failed) {}

  private static Delivery delivery(ResultSet row, int number) throws SQLException {
    return new Delivery(
        row.getObject("id", UUID.class),
        row.getString("type"),
        Delivery.Status.valueOf(row.getString("status")),
        requireNonNull(Columns.instant(row, "created_at")),
        Columns.instant(row, "due_at"),
        List.of(Json.TOLERANT.readValue(row.getString("attempts"), Delivery.Call[].class)));
  }
}
