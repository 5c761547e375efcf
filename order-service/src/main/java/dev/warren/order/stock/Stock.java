package dev.warren.order.stock;

import dev.warren.messages.order.OrderLine;
import dev.warren.runtime.database.Columns;
import dev.warren.runtime.database.Filter;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The stock table. Every writer locks SKUs in sorted order, so none can deadlock another. */
@Component
public class Stock {
  private final JdbcClient jdbc;

  Stock(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  /** Reserves for each order in turn, within the caller's transaction. */
  public List<Claim> reserve(List<List<OrderLine>> orders) {
    Set<String> skus =
        orders.stream().flatMap(List::stream).map(OrderLine::sku).collect(Collectors.toSet());
    var available = new HashMap<String, Long>();
    jdbc.sql(
            "select sku, on_hand - reserved from stock where sku = any (?::text[]) order by sku for update")
        .param(Columns.of(skus))
        .query(
            row -> {
              available.put(row.getString(1), row.getLong(2));
            });

    var shelf = new Shelf(available);
    List<Claim> claims = orders.stream().map(shelf::take).toList();
    if (!shelf.taken().isEmpty()) {
      jdbc.sql(
              """
              update stock set reserved = reserved + taken.quantity
              from unnest(?::text[], ?::bigint[]) as taken (sku, quantity)
              where stock.sku = taken.sku
              """)
          .param(Columns.of(shelf.taken().keySet()))
          .param(Columns.of(shelf.taken().values()))
          .update();
    }
    return claims;
  }

  /** Sets what is on hand, all or nothing. */
  int set(List<StockCount> counts) {
    jdbc.sql(
            """
            insert into stock (sku, on_hand)
            select * from unnest(?::text[], ?::bigint[]) as counted (sku, on_hand)
            order by sku collate "C"
            on conflict (sku) do update set on_hand = excluded.on_hand
            where stock.on_hand <> excluded.on_hand
            """)
        .param(Columns.of(counts, StockCount::sku))
        .param(Columns.of(counts, StockCount::onHand))
        .update();
    return counts.size();
  }

  List<StockItem> search(Filter filter, int limit) {
    return jdbc.sql(
            """
            select sku, on_hand, reserved, on_hand - reserved as available
            from stock where %s order by sku limit ?
            """
                .formatted(filter.sql()))
        .params(filter.values())
        .param(limit)
        .query(StockItem.class)
        .list();
  }

  record StockItem(String sku, long onHand, long reserved, long available) {}
}
