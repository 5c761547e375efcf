package dev.warren.notification.live;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.websocket.Session;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.tomcat.websocket.Constants;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.web.socket.CloseStatus;
import org.springframework.web.socket.WebSocketHandler;
import org.springframework.web.socket.WebSocketSession;
import org.springframework.web.socket.adapter.NativeWebSocketSession;
import org.springframework.web.socket.handler.WebSocketHandlerDecorator;

/** Who is connected, and what each has shown that it may see. */
@Component
class Clients {
  /** Each connection has several buffers of this size for as long as it lasts. */
  static final int MAX_FRAME_BYTES = 2 << 10;

  private static final int MAX_CLIENTS = 2000;
  private static final Duration MAX_BLOCKING = Duration.ofSeconds(3);
  private static final Duration TIME_TO_PROVE = Duration.ofSeconds(30);

  private final Map<String, Client> connected = new ConcurrentHashMap<>();
  private final Clock clock;

  Clients(Clock clock, MeterRegistry meters) {
    this.clock = clock;
    Gauge.builder("warren.live.clients", connected::size).register(meters);
  }

  Optional<Client> find(@Nullable String sessionId) {
    return Optional.ofNullable(sessionId).map(connected::get);
  }

  /** The orders that anyone here follows. */
  Set<UUID> watched() {
    return connected.values().stream()
        .flatMap(client -> client.orders.stream())
        .collect(Collectors.toSet());
  }

  WebSocketHandler tracking(WebSocketHandler handler) {
    return new WebSocketHandlerDecorator(handler) {
      @Override
      public void afterConnectionEstablished(WebSocketSession session) throws Exception {
        if (connected.size() >= MAX_CLIENTS && !makeRoom()) {
          session.close(CloseStatus.SERVICE_OVERLOAD);
          return;
        }
        limitBlocking(session);
        connected.put(session.getId(), new Client(session, clock.instant()));
        super.afterConnectionEstablished(session);
        // Spring has just raised it to 16 K characters.
        session.setTextMessageSizeLimit(MAX_FRAME_BYTES);
      }

      @Override
      public void afterConnectionClosed(WebSocketSession session, CloseStatus status)
          throws Exception {
        connected.remove(session.getId());
        super.afterConnectionClosed(session, status);
      }
    };
  }

  /** The oldest shopper gives way, so that no crowd keeps an operator out. */
  private boolean makeRoom() throws IOException {
    Optional<Client> oldest =
        connected.values().stream()
            .filter(client -> !client.admin)
            .min(Comparator.comparing(client -> client.since));
    if (oldest.isPresent()) {
      connected.remove(oldest.get().session.getId());
      oldest.get().session.close(CloseStatus.SERVICE_OVERLOAD);
    }
    return oldest.isPresent();
  }

  /** Tomcat would hold a sending thread for 20 s on a client that does not read. */
  private static void limitBlocking(WebSocketSession session) {
    if (session instanceof NativeWebSocketSession wrapper
        && wrapper.getNativeSession() instanceof Session socket) {
      socket
          .getUserProperties()
          .put(Constants.BLOCKING_SEND_TIMEOUT_PROPERTY, MAX_BLOCKING.toMillis());
    }
  }

  /** Strangers must not fill the places. */
  @Scheduled(fixedDelayString = "10s")
  void dropUnproven() throws IOException {
    for (Client client : connected.values()) {
      if (!client.admin
          && client.orders.isEmpty()
          && client.since.plus(TIME_TO_PROVE).isBefore(clock.instant())) {
        client.session.close(CloseStatus.POLICY_VIOLATION);
      }
    }
  }

  /** One connection. */
  static final class Client {
    final Set<UUID> orders = ConcurrentHashMap.newKeySet();
    final Map<String, String> subscriptions = new ConcurrentHashMap<>();
    volatile boolean admin;
    volatile String credential = "";

    private final WebSocketSession session;
    private final Instant since;
    private long second;
    private int frames;

    private Client(WebSocketSession session, Instant since) {
      this.session = session;
      this.since = since;
    }

    /** Counts a frame, and returns how many have come in this second. */
    synchronized int countFrame(Instant now) {
      frames = now.getEpochSecond() == second ? frames + 1 : 1;
      second = now.getEpochSecond();
      return frames;
    }
  }
}
