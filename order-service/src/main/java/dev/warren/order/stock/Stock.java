package dev.warren.order.stock;

import static java.util.Objects.requireNonNull;

import dev.warren.runtime.database.Columns;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * What orders do to the stock, within the caller's transaction. Every writer locks SKUs in sorted
 * order, so none can deadlock another. An untracked SKU has a row with no count.
 */
@Component
public class Stock {
  private final JdbcClient jdbc;

  Stock(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  /**
   * Reserves for each order in turn all that it wants, or nothing. Returns each one's short SKUs.
   */
  public List<List<String>> reserve(List<Map<String, Long>> orders) {
    // Mostly all are filled, so one statement reserves for all and a rare second takes some back.
    var shelf = new Shelf(reserveAll(sum(orders)));
    var shortSkus = new ArrayList<List<String>>();
    var refused = new ArrayList<Map<String, Long>>();
    for (Map<String, Long> wanted : orders) {
      List<String> lacking = shelf.take(wanted);
      shortSkus.add(lacking);
      if (!lacking.isEmpty()) {
        refused.add(wanted);
      }
    }
    release(sum(refused), Map.of());
    return shortSkus;
  }

  /** Ends reservations. What has shipped of them is no longer on hand either. */
  public void release(Map<String, Long> unreserved, Map<String, Long> shipped) {
    if (unreserved.isEmpty()) {
      return;
    }
    var skus = Columns.of(unreserved.keySet());
    jdbc.sql(
            "select count(*) from (select from stock where sku = any (?::text[]) order by sku for update) as locked")
        .param(skus)
        .query(Long.class)
        .single();
    jdbc.sql(
            """
            with moved (sku, unreserved, shipped) as (
              select * from unnest(?::text[], ?::bigint[], ?::bigint[])),
            noted as (
              insert into stock_issue (sku, quantity) select sku, shipped from moved where shipped > 0)
            update stock
            set reserved = reserved - unreserved, on_hand = on_hand - least(on_hand, shipped)
            from moved where stock.sku = moved.sku
            """)
        .param(skus)
        .param(Columns.of(unreserved.values()))
        .param(Columns.of(unreserved.keySet(), sku -> shipped.getOrDefault(sku, 0L)))
        .update();
  }

  /** Returns what was available before, of those SKUs that are tracked. */
  private Map<String, Long> reserveAll(Map<String, Long> wanted) {
    var available = new HashMap<String, Long>();
    jdbc.sql(
            """
            insert into stock (sku, reserved)
            select * from unnest(?::text[], ?::bigint[]) as wanted (sku, quantity) order by sku collate "C"
            on conflict (sku) do update set reserved = stock.reserved + excluded.reserved
            returning sku, on_hand - reserved
            """)
        .param(Columns.of(wanted.keySet()))
        .param(Columns.of(wanted.values()))
        .query(row -> {
          String sku = row.getString(1);
          long left = row.getLong(2);
          if (!row.wasNull()) {
            available.put(sku, left + requireNonNull(wanted.get(sku)));
          }
        });
    return available;
  }

  private static Map<String, Long> sum(List<Map<String, Long>> quantities) {
    var sum = new HashMap<String, Long>();
    quantities.forEach(each -> each.forEach((sku, count) -> sum.merge(sku, count, Long::sum)));
    return sum;
  }
}
