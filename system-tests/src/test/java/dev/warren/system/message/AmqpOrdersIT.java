package dev.warren.system.message;

import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Samples.order;
import static dev.warren.system.harness.Samples.unique;
import static dev.warren.system.harness.Shop.ORDERS;
import static dev.warren.system.harness.Shop.SANDBOX;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Delivery;
import dev.warren.system.harness.Inbox;
import dev.warren.system.harness.Queues;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Orders from a plain AMQP client. */
class AmqpOrdersIT {
  private static final String DEAD_LETTERS = "/api/v1/admin/dead-letters";

  private final Queues queues = SANDBOX.queues();
  private final String replies = queues.subscribe("amq.direct", unique());

  @AfterEach
  void clear() {
    queues.delete(replies);
    queues.purge("order-service.dlq");
  }

  @Test
  void anOrderIsAnsweredAndItsEventWaitsForAClientThatIsAway() {
    String events = queues.subscribe("warren.events", "order.confirmed");
    String email = address();

    Queues.Received reply = ask(unique(), order(email));

    assertThat(reply.header("status")).isEqualTo("202");
    assertThat(reply.properties().getContentType()).isEqualTo("application/json");
    assertThat(reply.json().path("total").asString()).isEqualTo("15.30");
    Inbox.awaitOnly(email);
    assertThat(queues.takeAbout(events, reply.json().path("id").asString())).hasSize(1);
    queues.delete(events);
  }

  @Test
  void theMessageIdIsTheIdempotencyKeyThatHttpKnowsToo() {
    String email = address();
    String id = unique();

    send(
        replyingTo(replies),
        Collections.nCopies(20, Queues.message("order.place", id, order(email))));

    JsonNode byHttp =
        ORDERS
            .api()
            .with("Idempotency-Key", id)
            .post("/api/v1/orders", order(email).toString())
            .expect(202)
            .json();
    assertThat(queues.take(replies, 20))
        .map(reply -> reply.json().path("id"))
        .containsOnly(byHttp.path("id"));
    assertThat(ORDERS.list("/api/v1/orders?email=" + email)).hasSize(1);
    assertThat(ask(id, order(address())).json().path("detail").asString())
        .isEqualTo("id was already used for a request with other content");
  }

  static Stream<String> badOrders() {
    String good = order("ada@example.com").toString();
    return Stream.of(
        good.replace("\"currency\"", "\"dicsount\":1,\"currency\""),
        good.replace("\"2.55\"", "\"-1\""),
        good.replace("\"quantity\":6", "\"quantity\":0"),
        good.replace("\"currency\":\"GBP\",", ""),
        good.replace("ada@", "ada @"),
        good.replace("\"currency\"", "\"total\":\"99.00\",\"currency\""),
        good.replace(
            "\"currency\"",
            "\"metadata\":" + "{\"a\":".repeat(32) + "1" + "}".repeat(32) + ",\"currency\""),
        good.replace("Heart lantern", "x".repeat(3 << 20)));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("badOrders")
  void aBadOrderGetsTheProblemThatHttpGivesAndIsNoDeadLetter(String body) {
    JsonNode byHttp = ORDERS.api().post("/api/v1/orders", body).json();

    Queues.Received reply = ask(unique(), body);

    assertThat(byHttp.path("status").asInt()).isBetween(400, 422);
    assertThat(reply.json()).isEqualTo(((ObjectNode) byHttp).without("instance"));
    assertThat(reply.header("status")).isEqualTo(byHttp.path("status").asString());
    assertThat(reply.properties().getContentType()).isEqualTo("application/problem+json");
    assertNoDeadLetter();
  }

  @Test
  void aReferenceThatIsTakenHurtsNoOtherOrderOfItsBatch() {
    String reference = unique();
    send(
        replyingTo(replies),
        Stream.of(reference, reference, unique())
            .map(each ->
                Queues.message("order.place", unique(), order(address()).put("reference", each)))
            .toList());

    assertThat(queues.take(replies, 3))
        .map(reply -> reply.header("status"))
        .containsExactly("202", "409", "202");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a.queue.that.is.gone"})
  void whereNobodyCanBeToldABadOrderIsADeadLetterAndAGoodOneIsPlaced(String replyTo) {
    String good = address();
    String bad = address();

    send(
        replyingTo(replyTo),
        List.of(
            Queues.message("order.place", unique(), order(good)),
            Queues.message("order.place", unique(), order(bad, "A", 0))));

    Inbox.awaitOnly(good);
    assertThat(await().until(this::deadLetters, found -> !found.isEmpty()))
        .singleElement()
        .satisfies(letter -> {
          assertThat(letter.path("type").asString()).isEqualTo("order.place");
          assertThat(letter.path("cause").asString())
              .startsWith("Invalid order: lines[0].quantity must");
        });
    ORDERS.admin().post("/api/v1/admin/erasures", "{\"email\": \"%s\"}".formatted(bad)).expect(200);
    assertThat(deadLetters()).isEmpty();
  }

  @Test
  void directReplyToWorksAndBytesThatAreNoMessageAreAnsweredToo() {
    Delivery reply = queues.call("warren.commands", "order.place", "not JSON");

    assertThat(new String(reply.getBody(), UTF_8)).contains("body is not well-formed JSON");
    assertNoDeadLetter();
  }

  /** The one consumer has settled all that came before an order that it answers. */
  private void assertNoDeadLetter() {
    ask(unique(), order(address()).put("hold", true));
    assertThat(deadLetters()).isEmpty();
  }

  private List<JsonNode> deadLetters() {
    return ORDERS.admin().get(DEAD_LETTERS).expect(200).json().path("items").valueStream().toList();
  }

  private Queues.Received ask(String id, Object order) {
    String correlationId = unique();
    send(
        replyingTo(replies).correlationId(correlationId),
        List.of(Queues.message("order.place", id, order)));
    Queues.Received reply = queues.take(replies, 1).get(0);
    assertThat(reply.properties().getCorrelationId()).isEqualTo(correlationId);
    return reply;
  }

  private void send(AMQP.BasicProperties.Builder properties, List<String> commands) {
    queues.publish("warren.commands", "order.place", properties.build(), commands);
  }

  private static AMQP.BasicProperties.Builder replyingTo(String queue) {
    return new AMQP.BasicProperties.Builder().replyTo(queue.isEmpty() ? null : queue);
  }
}
