package dev.warren.order.book;

import dev.warren.messages.order.OrderDetails;
import dev.warren.messages.order.Reason;
import dev.warren.messages.order.Shipment;
import dev.warren.runtime.database.Columns;
import dev.warren.runtime.database.Filter;
import dev.warren.runtime.http.Page;
import dev.warren.runtime.json.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Reads orders. */
@Component
public class Orders {
  private static final String SELECT =
      "select id, status, version, created_at, reason, details, payments, shipments, watch_token from orders ";
  private static final String SIZE =
      "octet_length(details) + coalesce(octet_length(payments), 0) + coalesce(octet_length(shipments), 0)";
  private static final int MAX_LOCKED_BYTES = 8 << 20;
  private static final int MAX_PAGE_BYTES = 4 << 20;

  private final JdbcClient jdbc;

  Orders(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  public Optional<Order> find(UUID id) {
    return jdbc.sql(SELECT + "where id = ?").param(id).query(Orders::order).optional();
  }

  /** Those of the orders that no longer wait for their stock decision. */
  public List<Order> findDecided(Collection<UUID> ids) {
    return select("where id = any (?::uuid[]) and status <> 'PLACED'", ids);
  }

  /**
   * Locks orders, oldest first. Every writer does that before it locks a SKU. Several orders that
   * are too large to be held in memory together make it throw, which has the caller's batch halved.
   */
  public List<Order> lock(Collection<UUID> ids) {
    if (ids.size() > 1 && sizeOf(ids) > MAX_LOCKED_BYTES) {
      throw new IllegalStateException("These orders are too large to be held in memory together");
    }
    return select("where id = any (?::uuid[]) order by id for update", ids);
  }

  private long sizeOf(Collection<UUID> ids) {
    return jdbc.sql("select coalesce(sum(" + SIZE + "), 0) from orders where id = any (?::uuid[])")
        .param(Columns.of(ids))
        .query(Long.class)
        .single();
  }

  /** Newest first. A page of very large orders ends before its limit. */
  Page<Order> search(Filter filter, int limit) {
    List<Match> matches =
        jdbc.sql(
                "select id, %s as size from orders where %s order by id desc limit ?"
                    .formatted(SIZE, filter.sql()))
            .params(filter.values())
            .param(limit + 1)
            .query(Match.class)
            .list();
    int fitting = 0;
    for (long bytes = 0; fitting < Math.min(limit, matches.size()) && bytes < MAX_PAGE_BYTES; ) {
      bytes += matches.get(fitting++).size();
    }
    Page<Match> page = Page.of(matches, fitting, Match::id);
    var ids = page.items().stream().map(Match::id).toList();
    return new Page<>(select("where id = any (?::uuid[]) order by id desc", ids), page.next());
  }

  private List<Order> select(String clauses, Collection<UUID> ids) {
    return jdbc.sql(SELECT + clauses).param(Columns.of(ids)).query(Orders::order).list();
  }

  private static Order order(ResultSet row, int number) throws SQLException {
    String reason = row.getString("reason");
    return new Order(
        row.getObject("id", UUID.class),
        OrderStatus.valueOf(row.getString("status")),
        row.getInt("version"),
        row.getObject("created_at", OffsetDateTime.class).toInstant(),
        reason == null ? null : Json.TOLERANT.readValue(reason, Reason.class),
        Json.TOLERANT.readValue(row.getBytes("details"), OrderDetails.class),
        listOf(row.getString("payments"), Payment[].class),
        listOf(row.getString("shipments"), Shipment[].class),
        row.getObject("watch_token", UUID.class));
  }

  private static <T> List<T> listOf(@Nullable String json, Class<T[]> type) {
    return json == null ? List.of() : List.of(Json.TOLERANT.readValue(json, type));
  }

  record Match(UUID id, int size) {}
}
