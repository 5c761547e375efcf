package dev.warren.runtime.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.warren.messages.AnyEvent;
import dev.warren.messages.Events;
import dev.warren.messages.Request;
import dev.warren.messages.Route;
import dev.warren.messages.value.TextRule;
import dev.warren.runtime.Correlation;
import dev.warren.runtime.Ids;
import dev.warren.runtime.ServiceName;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/** A message on the wire: a CloudEvents 1.0 document in structured mode. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record CloudEvent<T>(
    @Nullable String specversion,
    String id,
    @Nullable String source,
    String type,
    @Nullable String time,
    @Nullable String correlationid,
    @Nullable String traceparent,
    T data) {

  public static final String CONTENT_TYPE = "application/cloudevents+json";
  private static final int MAX_NAME_LENGTH = 255;

  /** Wraps a message under a new id. */
  public static CloudEvent<Record> of(
      Record message, ServiceName source, String time, Correlation correlation) {
    return new CloudEvent<>(
        "1.0",
        Ids.next().toString(),
        "/warren/" + source.value(),
        Route.of(message.getClass()).key(),
        time,
        correlation.id(),
        correlation.traceparent(),
        message);
  }

  /**
   * Returns a function that reads bodies as one type of message, and throws {@link
   * UnreadableMessageException} for any other bytes.
   */
  public static <T> Function<byte[], CloudEvent<T>> reader(Class<T> type) {
    if (type != AnyEvent.class) {
      return reader(type, List.of(Route.of(type).key()));
    }
    Function<byte[], CloudEvent<Unread>> head = reader(Unread.class, Events.TYPES);
    return body -> {
      CloudEvent<Unread> event = head.apply(body);
      T whole = type.cast(new AnyEvent(event.type, new String(body, UTF_8)));
      return new CloudEvent<>(
          event.specversion,
          event.id,
          event.source,
          event.type,
          event.time,
          event.correlationid,
          event.traceparent,
          whole);
    };
  }

  private static <T> Function<byte[], CloudEvent<T>> reader(Class<T> type, List<String> expected) {
    boolean request = type.isAnnotationPresent(Request.class);
    JsonMapper json = request ? Json.strict(Json.MAX_DEPTH + 1).build() : Json.TOLERANT;
    ObjectReader reader =
        json.readerFor(json.getTypeFactory().constructParametricType(CloudEvent.class, type));
    return body -> {
      if (request && body.length > Request.MAX_BYTES) {
        throw unreadable(FieldFault.BODY, Request.SIZE_RULE);
      }
      CloudEvent<T> event;
      try {
        event = reader.readValue(body);
      } catch (JacksonException e) {
        throw new UnreadableMessageException(FieldFault.of(e));
      }
      if (event == null || !expected.contains(event.type)) {
        throw unreadable("type", "must be " + String.join(" or ", expected));
      }
      requireName("id", event.id);
      if (event.source != null) {
        requireName("source", event.source);
      }
      return event;
    };
  }

  /** Empty for a message that was typed with no time, or with one that is not understood. */
  public static Optional<Instant> timeOf(@Nullable String text) {
    try {
      return Optional.ofNullable(text).map(Instant::parse);
    } catch (DateTimeParseException _) {
      return Optional.empty();
    }
  }

  /** What any message says of itself, if the bytes are one. */
  public static Optional<Outline> outlineOf(byte[] body) {
    try {
      return Optional.ofNullable(Json.TOLERANT.readValue(body, Outline.class));
    } catch (JacksonException _) {
      return Optional.empty();
    }
  }

  public byte[] toBytes() {
    return Json.TOLERANT.writeValueAsBytes(this);
  }

  private static void requireName(String field, String text) {
    if (text.isEmpty() || text.length() > MAX_NAME_LENGTH || !TextRule.isOneLine(text)) {
      throw unreadable(field, "must be one line of 1 to 255 characters");
    }
  }

  private static UnreadableMessageException unreadable(String field, String rule) {
    return new UnreadableMessageException(new FieldFault(field, rule));
  }

  record Unread() {}

  /** The parts that messages of all types may have. */
  public record Outline(String type, @Nullable String correlationid, @Nullable About data) {
    public Optional<UUID> orderId() {
      return Optional.ofNullable(data).map(About::orderId);
    }
  }

  /** Whom or what a message is about. */
  public record About(
      @Nullable UUID orderId,
      @Nullable String email,
      @Nullable String to,
      @Nullable JsonNode order,
      @Nullable JsonNode customer) {
    /** The address of the person whose message it is. */
    public Optional<String> address() {
      return Stream.of(
              email,
              to,
              order == null ? null : order.at("/customer/email").stringValue(null),
              customer == null ? null : customer.path("email").stringValue(null))
          .filter(Objects::nonNull)
          .findFirst();
    }
  }
}
