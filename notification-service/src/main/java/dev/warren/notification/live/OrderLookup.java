package dev.warren.notification.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.warren.messages.order.OrderNews;
import dev.warren.runtime.http.ApiKeys;
import dev.warren.runtime.json.Json;
import dev.warren.runtime.peer.Peers;
import dev.warren.runtime.work.BusyException;
import java.net.http.HttpResponse;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Asks order-service, which alone knows an order's token and state. */
@Component
class OrderLookup {
  private static final Duration TIMEOUT = Duration.ofSeconds(3);

  // Strangers can cause these calls, which must not take all of the web server's threads.
  private final Semaphore calls = new Semaphore(32);
  private final Peers peers;
  private final ApiKeys keys;

  OrderLookup(Peers peers, ApiKeys keys) {
    this.peers = peers;
    this.keys = keys;
  }

  boolean hasToken(UUID orderId, String token) {
    return !token.isEmpty()
        && find(orderId)
            .filter(order ->
                MessageDigest.isEqual(token.getBytes(UTF_8), order.watchToken().getBytes(UTF_8)))
            .isPresent();
  }

  Optional<OrderNews> newsOf(UUID orderId) {
    return find(orderId)
        .map(order ->
            new OrderNews(
                orderId,
                order.version(),
                order.status(),
                order.paymentStatus(),
                order.reference()));
  }

  private Optional<Found> find(UUID orderId) {
    if (!calls.tryAcquire()) {
      throw new BusyException("too many orders are being looked up");
    }
    try {
      HttpResponse<byte[]> answer =
          peers.send(
              Peers.ORDERS,
              "GET",
              "/api/v1/orders/" + orderId,
              keys.ownAuthorization(),
              new byte[0],
              TIMEOUT);
      return switch (answer.statusCode()) {
        case 200 -> Optional.of(Json.TOLERANT.readValue(answer.body(), Found.class));
        case 404 -> Optional.empty();
        default -> throw new BusyException("order-service answered " + answer.statusCode());
      };
    } finally {
      calls.release();
    }
  }

  record Found(
      int version,
      String status,
      String paymentStatus,
      @Nullable String reference,
      String watchToken) {}
}
