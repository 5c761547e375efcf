package dev.warren.order.erasure;

import dev.warren.messages.value.MailAddress;
import dev.warren.order.book.Order;
import dev.warren.order.book.OrderStatus;
import dev.warren.runtime.Eraser;
import dev.warren.runtime.peer.LocalErasure;
import dev.warren.runtime.peer.Peers;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Admin")
@RestController
class ErasureController {
  private static final Duration TIMEOUT = Duration.ofMinutes(1);

  private final JdbcClient jdbc;
  private final Peers peers;
  private final LocalErasure local;

  ErasureController(JdbcClient jdbc, Peers peers, LocalErasure local) {
    this.jdbc = jdbc;
    this.peers = peers;
    this.local = local;
  }

  /** Orders go last, because a second try after a failure finds the rest through them. */
  @Operation(summary = "Remove a customer's personal data from all services; repeat it after a 503")
  @PostMapping("/api/v1/admin/erasures")
  Erasure erase(@Valid @RequestBody NewErasure request) {
    List<Found> orders =
        jdbc.sql("select id, status from orders where email_key = ? order by id")
            .param(Order.emailKey(request.email()))
            .query(Found.class)
            .list();
    var customer = new Eraser.Customer(request.email(), orders.stream().map(Found::id).toList());
    var erased = new TreeMap<String, Map<String, Integer>>();
    for (String service : List.of(Peers.PASSWORDS, Peers.NOTIFICATIONS)) {
      erased.put(
          service,
          peers
              .ask(service, LocalErasure.PATH, customer, LocalErasure.Erased.class, TIMEOUT)
              .counts());
    }
    erased.put(Peers.ORDERS, local.erase(customer).counts());
    return new Erasure(
        erased,
        orders.stream()
            .filter(order -> order.status() != OrderStatus.SHIPPED && !order.status().isCalledOff())
            .map(Found::id)
            .toList());
  }

  record NewErasure(@MailAddress String email) {
    NewErasure {
      email = email.strip();
    }
  }

  /**
   * What was erased, by service and kind.
   *
   * @param openOrders those that are still to ship or to cancel, and now have no address
   */
  record Erasure(Map<String, Map<String, Integer>> erased, List<UUID> openOrders) {}

  record Found(UUID id, OrderStatus status) {}
}
