package dev.warren.baseline;

import java.util.Comparator;
import java.util.Map;
import java.util.UUID;
import org.springframework.amqp.rabbit.annotation.RabbitListener;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Profile;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

/** Takes orders and lowers their stock, each in a transaction of its own. */
@Profile("orders")
@RestController
class Checkout {
  private final JdbcTemplate jdbc;
  private final ApplicationEventPublisher events;
  private final JsonMapper json;

  Checkout(JdbcTemplate jdbc, ApplicationEventPublisher events, JsonMapper json) {
    this.jdbc = jdbc;
    this.events = events;
    this.json = json;
  }

  @PostMapping("/api/v1/orders")
  @ResponseStatus(HttpStatus.ACCEPTED)
  @Transactional
  public Map<String, Object> place(
      @RequestHeader("Idempotency-Key") String key, @RequestBody Order order) {
    UUID id = UUID.randomUUID();
    int added =
        jdbc.update(
            "insert into orders (id, request_key, email, name, lines) values (?, ?, ?, ?, ?) on conflict do nothing",
            id,
            key,
            order.customer().email(),
            order.customer().name(),
            json.writeValueAsString(order.lines()));
    if (added > 0) {
      events.publishEvent(new Order.Placed(id, order));
    }
    return Map.of("id", id, "status", "PLACED");
  }

  @RabbitListener(queues = BaselineApplication.PLACED)
  @Transactional
  public void confirm(Order.Placed placed) {
    if (jdbc.update(
            "update orders set status = 'CONFIRMED' where id = ? and status = 'PLACED'",
            placed.id())
        > 0) {
      for (Order.Line line :
          placed.order().lines().stream().sorted(Comparator.comparing(Order.Line::sku)).toList()) {
        jdbc.update(
            "update stock set available = available - ? where sku = ? and available >= ?",
            line.quantity(),
            line.sku(),
            line.quantity());
      }
      events.publishEvent(new Order.Confirmed(placed.id(), placed.order()));
    }
  }
}
