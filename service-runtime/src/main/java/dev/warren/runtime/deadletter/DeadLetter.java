package dev.warren.runtime.deadletter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Delivery;
import dev.warren.runtime.Causes;
import dev.warren.runtime.broker.Bundles;
import dev.warren.runtime.consuming.Moves;
import dev.warren.runtime.json.CloudEvent;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A dead letter, without its body.
 *
 * @param type absent if it cannot be told
 * @param queue the one that it failed in, absent if it was put here by hand
 * @param orderId absent unless it is about exactly one order
 * @param orderIds all that it is about: several only if the broker gave up on a whole bundle
 */
record DeadLetter(
    String id,
    @Nullable String type,
    String cause,
    int attempts,
    @Nullable String queue,
    @Nullable Instant deadAt,
    @Nullable UUID orderId,
    List<UUID> orderIds,
    @Nullable String correlationId,
    int bytes) {
  private static final Pattern UUIDS =
      Pattern.compile("(; see notification )?\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  /** Whoever has access to the broker may have written any of it. */
  static DeadLetter of(Delivery delivery) {
    AMQP.BasicProperties properties = delivery.getProperties();
    Map<String, Object> headers = requireNonNullElse(properties.getHeaders(), Map.of());
    List<CloudEvent.Outline> parts =
        Bundles.unpack(delivery).stream()
            .flatMap(part -> CloudEvent.outlineOf(part.getBody()).stream())
            .toList();
    Optional<CloudEvent.Outline> outline = parts.stream().findFirst();
    List<UUID> orderIds = parts.stream().flatMap(part -> part.orderId().stream()).toList();
    String type =
        outline
            .map(CloudEvent.Outline::type)
            .or(() -> text(properties.getType()))
            .map(Causes::oneLine)
            .orElse(null);
    UUID orderId = orderIds.size() == 1 ? orderIds.getFirst() : null;
    String correlationId =
        outline.map(CloudEvent.Outline::correlationid).flatMap(DeadLetter::text).orElse(null);
    int bytes = delivery.getBody().length;
    if (headers.get("x-death") instanceof List<?> deaths
        && !deaths.isEmpty()
        && deaths.getFirst() instanceof Map<?, ?> death) {
      Instant at = death.get("time") instanceof Date time ? time.toInstant() : null;
      return new DeadLetter(
          derivedId(delivery, at),
          type,
          "The broker gave up on it: " + text(death.get("reason")).orElse("no reason"),
          Moves.attemptsUsed(delivery),
          text(death.get("queue")).orElse(null),
          at,
          orderId,
          orderIds,
          correlationId,
          bytes);
    }
    Instant at = text(headers.get(Moves.DEAD_AT)).flatMap(CloudEvent::timeOf).orElse(null);
    return new DeadLetter(
        text(headers.get(Moves.DEAD_LETTER_ID))
            .filter(id -> UUIDS.matcher(id).matches())
            .orElseGet(() -> derivedId(delivery, at)),
        type,
        text(headers.get(Moves.CAUSE)).orElse("It was published into this queue"),
        Moves.attemptsUsed(delivery),
        text(headers.get(Moves.QUEUE)).orElse(null),
        at,
        orderId,
        orderIds,
        correlationId,
        bytes);
  }

  /** The cause without the ids in it, which is the same for letters that share a fault. */
  String group() {
    return UUIDS.matcher(cause).replaceAll("").strip();
  }

  /** The same at every reading. Only exact copies share it. */
  private static String derivedId(Delivery delivery, @Nullable Instant at) {
    return UUID.nameUUIDFromBytes(
            (at
                    + " "
                    + delivery.getProperties().getMessageId()
                    + " "
                    + new String(delivery.getBody(), ISO_8859_1))
                .getBytes(UTF_8))
        .toString();
  }

  private static Optional<String> text(@Nullable Object value) {
    return Optional.ofNullable(value).map(present -> Causes.oneLine(present.toString()));
  }
}
