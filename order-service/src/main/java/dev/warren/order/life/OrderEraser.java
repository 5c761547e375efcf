package dev.warren.order.life;

import dev.warren.runtime.Eraser;
import dev.warren.runtime.database.Columns;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Gatherers;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Takes the person out of their orders. Lines and money stay, so that the books still balance. */
@Component
class OrderEraser implements Eraser {
  private static final int ORDERS_AT_ONCE = 100;

  private final Amendments amendments;
  private final JdbcClient jdbc;

  OrderEraser(Amendments amendments, JdbcClient jdbc) {
    this.amendments = amendments;
    this.jdbc = jdbc;
  }

  @Override
  public Map<String, Integer> erase(Eraser.Customer customer) {
    List<UUID> ids = customer.orderIds();
    for (List<UUID> some : ids.stream().gather(Gatherers.windowFixed(ORDERS_AT_ONCE)).toList()) {
      // The digest of the request could confirm a guess at who it was.
      jdbc.sql(
              """
              update orders set fingerprint = ''
              where id = any (array(select id from orders where id = any (?::uuid[]) order by id for update))
              """)
          .param(Columns.of(some))
          .update();
      amendments.takeOnAll(some, (order, _) -> Lifecycle.erase(order));
    }
    return Map.of("orders", ids.size());
  }
}
