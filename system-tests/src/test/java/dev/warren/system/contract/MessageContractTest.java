package dev.warren.system.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.warren.messages.AnyEvent;
import dev.warren.messages.Command;
import dev.warren.messages.Event;
import dev.warren.messages.Events;
import dev.warren.messages.Live;
import dev.warren.messages.Route;
import dev.warren.messages.value.Amount;
import dev.warren.runtime.json.CloudEvent;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.core.ResolvableType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Holds the AsyncAPI document and the stored examples to the message records. */
class MessageContractTest {
  private static final Contract CONTRACT = Contract.ofMessages();

  static List<Class<?>> messages() {
    return new ClassFileImporter()
        .importPackages("dev.warren.messages").stream()
            .filter(type ->
                Stream.of(Event.class, Command.class, Live.class).anyMatch(type::isAnnotatedWith))
            .<Class<?>>map(JavaClass::reflect)
            .filter(type -> type != AnyEvent.class)
            .toList();
  }

  @Test
  void everyMessageIsListedOnItsExchangeAndNoOther() {
    var listed = new ArrayList<Route>();
    for (JsonNode channel : CONTRACT.document().path("channels")) {
      String exchange = channel.at("/bindings/amqp/exchange/name").asString();
      channel
          .path("messages")
          .forEach(message ->
              listed.add(
                  new Route(
                      exchange,
                      CONTRACT.resolve(message).at("/payload/properties/type/const").asString())));
    }

    assertThat(listed)
        .containsExactlyInAnyOrderElementsOf(messages().stream().map(Route::of).toList());
    assertThat(listed)
        .filteredOn(route -> route.exchange().equals(Route.EVENTS))
        .map(Route::key)
        .containsExactlyInAnyOrderElementsOf(Events.TYPES);
  }

  @ParameterizedTest
  @MethodSource("messages")
  void theSchemaHasTheRecordsFields(Class<?> type) {
    assertMatches(
        type,
        CONTRACT
            .document()
            .at("/components/messages/" + Route.of(type).key() + "/payload/properties/data"));
  }

  /** The examples stand for messages that wait in a queue through an upgrade. */
  @ParameterizedTest
  @MethodSource("messages")
  void theStoredExampleFitsTheSchemaAndIsReadWhole(Class<?> type) throws IOException {
    byte[] stored =
        Files.readAllBytes(Contract.FOLDER.resolve("examples/" + Route.of(type).key() + ".json"));
    JsonNode example = JsonMapper.shared().readTree(stored);

    CONTRACT.assertDescribesMessage(example);
    assertThat(JsonMapper.shared().readTree(CloudEvent.reader(type).apply(stored).toBytes()))
        .isEqualTo(example);
  }

  private static void assertMatches(Type type, JsonNode reference) {
    JsonNode schema = CONTRACT.resolve(reference);
    Class<?> raw = ResolvableType.forType(type).toClass();
    assertThat(schema.path("type").asString(""))
        .as("the type of %s", type)
        .isEqualTo(jsonTypeOf(raw));
    if (raw == List.class) {
      assertMatches(ResolvableType.forType(type).getGeneric(0).getType(), schema.path("items"));
    } else if (raw.isEnum()) {
      assertThat(schema.path("enum"))
          .map(JsonNode::asString)
          .isEqualTo(Stream.of(raw.getEnumConstants()).map(Object::toString).toList());
    } else if (raw.isRecord() && raw != Amount.class) {
      List<RecordComponent> fields = List.of(raw.getRecordComponents());
      assertThat(schema.path("properties").propertyNames())
          .containsExactlyInAnyOrderElementsOf(
              fields.stream().map(RecordComponent::getName).toList());
      assertThat(schema.path("required"))
          .map(JsonNode::asString)
          .containsExactlyInAnyOrderElementsOf(
              fields.stream()
                  .filter(field -> !field.getAnnotatedType().isAnnotationPresent(Nullable.class))
                  .map(RecordComponent::getName)
                  .toList());
      fields.forEach(field ->
          assertMatches(field.getGenericType(), schema.path("properties").path(field.getName())));
    }
  }

  private static String jsonTypeOf(Class<?> type) {
    return switch (type.getSimpleName()) {
      case "int", "long" -> "integer";
      case "boolean", "Boolean" -> "boolean";
      case "List" -> "array";
      case "String", "UUID", "Instant", "Currency", "Amount" -> "string";
      default -> type.isEnum() ? "string" : "object";
    };
  }
}
