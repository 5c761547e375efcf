package dev.warren.runtime.broker;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.Envelope;
import dev.warren.messages.Route;
import dev.warren.messages.order.OrderPlaced;
import dev.warren.messages.order.ProcessOrder;
import dev.warren.runtime.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BundlesTest {
  private static final Route COMMAND = Route.of(ProcessOrder.class);
  private static final Route EVENT = Route.of(OrderPlaced.class);

  @Property(seed = "7", tries = 200)
  void eachMessageArrivesOnceAsItWasSentAndNoEventIsBundled(
      @ForAll @Size(max = 60) List<Boolean> isCommand,
      @ForAll @StringLength(max = 20) String text) {
    var messages = new ArrayList<Outgoing>();
    for (boolean command : isCommand) {
      String id = "m" + messages.size();
      byte[] body =
          Json.TOLERANT.writeValueAsBytes(
              Map.of(
                  "id", id, "correlationid", "c" + id, "data", Map.of("id", List.of(text, "}]"))));
      messages.add(Outgoing.cloudEvent(command ? COMMAND : EVENT, id, "c" + id, body));
    }

    Map<Outgoing, List<Outgoing>> packed = Bundles.pack(messages);

    for (Route route : List.of(COMMAND, EVENT)) {
      assertThat(
              packed.values().stream()
                  .flatMap(List::stream)
                  .filter(each -> each.route().equals(route)))
          .containsExactlyElementsOf(
              messages.stream().filter(each -> each.route().equals(route)).toList());
    }
    long commands = isCommand.stream().filter(command -> command).count();
    assertThat(packed).hasSize((int) (isCommand.size() - commands + (commands + 9) / 10));
    packed.forEach((sent, parts) ->
        assertThat(Bundles.unpack(delivery(sent.properties(), sent.body())))
            .zipSatisfy(
                parts,
                (arrived, part) -> {
                  assertThat(arrived.getBody()).isEqualTo(part.body());
                  assertThat(arrived.getProperties()).isEqualTo(part.properties());
                }));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "[]", "{}", "[{}, 1]", "[{}", "[{}] {}", "[{\"id\": []}]", "[[{}]]"})
  void whatIsNoListOfCommandsStaysWhole(String body) {
    Delivery bundle = bundle(body.getBytes(UTF_8));

    assertThat(Bundles.unpack(bundle)).containsExactly(bundle);
  }

  @Test
  void aListThatIsNotUtf8StaysWhole() {
    Delivery bundle = bundle("[{}, {}]".getBytes(UTF_16LE));

    assertThat(Bundles.unpack(bundle)).containsExactly(bundle);
  }

  @Test
  void anIdThatNoPropertyCanHoldIsLeftOutOfIt() {
    String command = "{\"id\": \"" + "é".repeat(128) + "\"}";

    assertThat(Bundles.unpack(bundle(("[ " + command + " ]").getBytes(UTF_8))))
        .singleElement()
        .satisfies(part -> {
          assertThat(part.getBody()).asString(UTF_8).isEqualTo(command);
          assertThat(part.getProperties().getMessageId()).isNull();
        });
  }

  private static Delivery bundle(byte[] body) {
    return delivery(
        new AMQP.BasicProperties.Builder()
            .contentType("application/cloudevents-batch+json")
            .build(),
        body);
  }

  private static Delivery delivery(AMQP.BasicProperties properties, byte[] body) {
    return new Delivery(new Envelope(1, false, "", ""), properties, body);
  }
}
