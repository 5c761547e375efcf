package dev.warren.runtime.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Delivery;
import dev.warren.messages.Route;
import dev.warren.messages.Subscription;
import dev.warren.runtime.json.CloudEvent;
import dev.warren.runtime.json.Json;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * Commands that share a message of the broker, as a CloudEvents batch. A quorum queue spends as
 * much on a small command as its handler does. Each is handled, retried and dead-lettered by
 * itself.
 */
public final class Bundles {
  public static final int MAX_COMMANDS = 10;

  private static final String CONTENT_TYPE = "application/cloudevents-batch+json";
  private static final int MAX_PROPERTY_BYTES = 255;
  private static final Set<Route> ROUTES =
      Subscription.ALL.stream()
          .filter(Subscription::takesBundles)
          .map(Subscription::route)
          .collect(Collectors.toSet());

  private Bundles() {}

  /**
   * What to publish, each with the messages that it stands for. A bundle has its first one's place.
   */
  public static Map<Outgoing, List<Outgoing>> pack(List<Outgoing> messages) {
    var groups = new ArrayList<List<Outgoing>>();
    var open = new HashMap<Route, List<Outgoing>>();
    for (Outgoing message : messages) {
      List<Outgoing> group = open.get(message.route());
      if (group == null || group.size() == MAX_COMMANDS) {
        group = new ArrayList<>();
        groups.add(group);
        if (ROUTES.contains(message.route())) {
          open.put(message.route(), group);
        }
      }
      group.add(message);
    }
    var packed = new LinkedHashMap<Outgoing, List<Outgoing>>();
    groups.forEach(
        group -> packed.put(group.size() == 1 ? group.getFirst() : bundleOf(group), group));
    return packed;
  }

  /** The commands of a bundle, all under its delivery tag. Anything else stays whole. */
  public static List<Delivery> unpack(Delivery delivery) {
    if (!CONTENT_TYPE.equals(delivery.getProperties().getContentType())) {
      return List.of(delivery);
    }
    var commands = new ArrayList<Delivery>();
    try (JsonParser parser = Json.TOLERANT.createParser(delivery.getBody())) {
      if (parser.nextToken() == JsonToken.START_ARRAY) {
        while (parser.nextToken() == JsonToken.START_OBJECT) {
          commands.add(commandAt(parser, delivery));
        }
      }
      boolean whole = parser.currentToken() == JsonToken.END_ARRAY && parser.nextToken() == null;
      return whole && !commands.isEmpty() ? commands : List.of(delivery);
    } catch (JacksonException | IndexOutOfBoundsException _) {
      return List.of(delivery);
    }
  }

  private static Outgoing bundleOf(List<Outgoing> commands) {
    var body = new ByteArrayOutputStream();
    for (Outgoing command : commands) {
      body.write(body.size() == 0 ? '[' : ',');
      body.writeBytes(command.body());
    }
    body.write(']');
    Route route = commands.getFirst().route();
    return new Outgoing(
        route,
        new AMQP.BasicProperties.Builder().contentType(CONTENT_TYPE).type(route.key()),
        body.toByteArray());
  }

  private static Delivery commandAt(JsonParser parser, Delivery bundle) {
    int start = (int) parser.currentTokenLocation().getByteOffset();
    Names names = parser.readValueAs(Names.class);
    int end = (int) parser.currentLocation().getByteOffset();
    return new Delivery(
        bundle.getEnvelope(),
        bundle
            .getProperties()
            .builder()
            .contentType(CloudEvent.CONTENT_TYPE)
            .messageId(asProperty(names.id()))
            .correlationId(asProperty(names.correlationid()))
            .build(),
        Arrays.copyOfRange(bundle.getBody(), start, end));
  }

  /** A longer one would keep the copy of a failed command from being published. */
  private static @Nullable String asProperty(@Nullable String name) {
    return name == null || name.getBytes(UTF_8).length > MAX_PROPERTY_BYTES ? null : name;
  }

  record Names(@Nullable String id, @Nullable String correlationid) {}
}
