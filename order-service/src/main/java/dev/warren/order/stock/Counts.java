package dev.warren.order.stock;

import static java.util.stream.Collectors.toSet;

import dev.warren.runtime.database.Columns;
import dev.warren.runtime.database.Filter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The warehouse's counts: setting them and reading them. */
@Component
class Counts {
  /** How long shipments are remembered, and so how old a count may be. */
  static final Duration MEMORY = Duration.ofDays(30);

  private final JdbcClient jdbc;

  Counts(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  /**
   * Sets what is on hand, within the caller's transaction.
   *
   * @param asOf when the goods were counted. Without it the counts always hold, and are dated a
   *     minute ago, to allow for the clock of whoever next states a time
   * @return how many counts were passed over, because their SKU has a later one
   */
  int set(List<StockCount> counts, @Nullable Instant asOf) {
    var skus = Columns.of(counts, StockCount::sku);
    String time = asOf == null ? null : asOf.toString();
    // This locks the rows that it leaves alone too, so no shipment can slip in before the next.
    int written =
        jdbc.sql(
                """
                insert into stock (sku, on_hand, counted_at)
                select *, coalesce(?::timestamptz, now() - interval '1 minute')
                from unnest(?::text[], ?::bigint[]) as counted (sku, on_hand)
                order by sku collate "C"
                on conflict (sku) do update set on_hand = excluded.on_hand, counted_at = excluded.counted_at
                where ? or stock.counted_at is null or stock.counted_at <= excluded.counted_at
                """)
            .param(time)
            .param(skus)
            .param(Columns.of(counts, StockCount::onHand))
            .param(time == null)
            .update();
    if (time == null) {
      return 0;
    }
    subtractShippedSince(time, counts);
    return counts.size() - written;
  }

  /** The SKUs that are tracked or on order, and that a spreadsheet would take for a number. */
  Set<String> numberLike() {
    return jdbc.sql(
            "select sku from stock where sku >= '''' and sku < ':' and sku ~ '^''?[0-9]+([.,]0+)?$'")
        .query((row, _) -> row.getString(1))
        .set();
  }

  List<StockItem> search(Filter filter, int limit) {
    return jdbc.sql(
            """
            select sku, on_hand, reserved, on_hand - reserved as available
            from stock where on_hand is not null and %s order by sku limit ?
            """
                .formatted(filter.sql()))
        .params(filter.values())
        .param(limit)
        .query(StockItem.class)
        .list();
  }

  /** An earlier upload with the same time may have held other SKUs, which it has seen to itself. */
  private void subtractShippedSince(String time, List<StockCount> counts) {
    Set<String> counted = counts.stream().map(StockCount::sku).collect(toSet());
    List<Issued> issued =
        jdbc
            .sql(
                "select sku, sum(quantity) as quantity from stock_issue where issued_at > ?::timestamptz group by sku")
            .param(time)
            .query(Issued.class)
            .list()
            .stream()
            .filter(each -> counted.contains(each.sku()))
            .toList();
    jdbc.sql(
            """
            update stock set on_hand = on_hand - least(on_hand, quantity)
            from unnest(?::text[], ?::bigint[]) as issued (sku, quantity)
            where stock.sku = issued.sku and counted_at = ?::timestamptz
            """)
        .param(Columns.of(issued, Issued::sku))
        .param(Columns.of(issued, Issued::quantity))
        .param(time)
        .update();
  }

  record Issued(String sku, long quantity) {}

  record StockItem(String sku, long onHand, long reserved, long available) {}
}
