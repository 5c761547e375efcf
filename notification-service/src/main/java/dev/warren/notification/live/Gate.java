package dev.warren.notification.live;

import dev.warren.runtime.http.ApiKeys;
import dev.warren.runtime.work.BusyException;
import java.time.Clock;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.messaging.Message;
import org.springframework.messaging.MessageChannel;
import org.springframework.messaging.MessageDeliveryException;
import org.springframework.messaging.simp.stomp.StompCommand;
import org.springframework.messaging.simp.stomp.StompHeaderAccessor;
import org.springframework.messaging.support.ChannelInterceptor;
import org.springframework.stereotype.Component;

/**
 * Judges each frame from a client. What is not allowed here ends the connection with an ERROR
 * frame.
 */
@Component
class Gate implements ChannelInterceptor {
  private static final int MAX_FRAMES_A_SECOND = 50;
  private static final int MAX_SUBSCRIPTIONS = 20;
  private static final Pattern TOPIC =
      Pattern.compile(
          "/(?<kind>topic|app)/(activity|orders/(?<order>[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}))");

  private final Clients clients;
  private final ApiKeys keys;
  private final OrderLookup orders;
  private final Clock clock;

  Gate(Clients clients, ApiKeys keys, OrderLookup orders, Clock clock) {
    this.clients = clients;
    this.keys = keys;
    this.orders = orders;
    this.clock = clock;
  }

  @Override
  public Message<?> preSend(Message<?> message, MessageChannel channel) {
    var frame = StompHeaderAccessor.wrap(message);
    StompCommand command = frame.getCommand();
    if (command != StompCommand.DISCONNECT) {
      clients
          .find(frame.getSessionId())
          .map(client -> refusalOf(client, command, frame))
          .orElse(Optional.of("The connection is closed"))
          .ifPresent(refusal -> {
            throw new MessageDeliveryException(refusal);
          });
    }
    return message;
  }

  private Optional<String> refusalOf(
      Clients.Client client, @Nullable StompCommand command, StompHeaderAccessor frame) {
    if (client.countFrame(clock.instant()) > MAX_FRAMES_A_SECOND) {
      return Optional.of("At most " + MAX_FRAMES_A_SECOND + " frames a second are taken");
    }
    if (command == null) {
      return Optional.empty();
    }
    return switch (command) {
      case CONNECT, STOMP -> {
        client.credential = credentialIn(frame).orElse("");
        client.admin = keys.isAdminKey(client.credential);
        yield Optional.empty();
      }
      case SUBSCRIBE -> subscribe(client, frame);
      case UNSUBSCRIBE -> {
        client.subscriptions.remove(String.valueOf(frame.getSubscriptionId()));
        yield Optional.empty();
      }
      case SEND -> admit(client, "app", frame);
      default -> Optional.of(command + " frames are not taken");
    };
  }

  private Optional<String> subscribe(Clients.Client client, StompHeaderAccessor frame) {
    String destination = String.valueOf(frame.getDestination());
    if (client.subscriptions.containsValue(destination)
        || client.subscriptions.put(String.valueOf(frame.getSubscriptionId()), destination) != null
        || client.subscriptions.size() > MAX_SUBSCRIPTIONS) {
      return Optional.of(
          "A connection holds "
              + MAX_SUBSCRIPTIONS
              + " subscriptions, each with an id and a destination of its own");
    }
    return ("/user" + SnapshotController.REPLIES).equals(frame.getDestination())
        ? Optional.empty()
        : admit(client, "topic", frame);
  }

  private Optional<String> admit(Clients.Client client, String kind, StompHeaderAccessor frame) {
    Matcher destination = TOPIC.matcher(String.valueOf(frame.getDestination()));
    if (!destination.matches() || !destination.group("kind").equals(kind)) {
      return Optional.of(
          "The destination must be /%1$s/activity or /%1$s/orders/{id}".formatted(kind));
    }
    if (destination.group("order") == null) {
      return client.admin
          ? Optional.empty()
          : Optional.of("Activity needs the admin key, as Authorization in CONNECT");
    }
    UUID order = UUID.fromString(destination.group("order"));
    try {
      if (!client.admin
          && !client.orders.contains(order)
          && !orders.hasToken(order, credentialIn(frame).orElse(client.credential))) {
        return Optional.of("This order needs its watchToken");
      }
    } catch (BusyException e) {
      return Optional.of("Try again shortly: " + e.getMessage());
    }
    client.orders.add(order);
    return client.orders.size() > 50 * MAX_SUBSCRIPTIONS
        ? Optional.of("Connect anew to follow further orders")
        : Optional.empty();
  }

  private static Optional<String> credentialIn(StompHeaderAccessor frame) {
    return Stream.of("watchToken", "Authorization", "authorization")
        .map(frame::getFirstNativeHeader)
        .filter(Objects::nonNull)
        .findFirst()
        .map(value -> value.replaceFirst("(?i)^Bearer ", "").strip());
  }
}
