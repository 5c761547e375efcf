package dev.warren.system;

import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Samples.json;
import static dev.warren.system.harness.Samples.order;
import static dev.warren.system.harness.Samples.race;
import static dev.warren.system.harness.Samples.unique;
import static dev.warren.system.harness.Shop.NOTIFICATIONS;
import static dev.warren.system.harness.Shop.ORDERS;
import static dev.warren.system.harness.Shop.SANDBOX;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.AMQP;
import dev.warren.launcher.Service;
import dev.warren.system.harness.Inbox;
import dev.warren.system.harness.Queues;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class OrderJourneyIT {
  @Test
  void anOrderIsStoredConfirmedMailedAndOnRecord() {
    String email = address();
    String reference = unique();
    ObjectNode sent = order(email).put("reference", reference);
    sent.setAll(
        json(
            """
            {'shipping': '4.95', 'discount': '1.00', 'tax': '3.21', 'taxIncluded': true,
             'shippingAddress': {'line1': '1 Burrow Lane', 'city': 'Leeds'},
             'metadata': {'cart': 7, 'tags': ['gift', null], 'note': null}}
            """));

    var answer = ORDERS.api().post("/api/v1/orders", sent.toString()).expect(202);

    JsonNode mail = Inbox.awaitOnly(email);
    assertThat(mail.path("Subject").asString()).isEqualTo("Order " + reference + " is confirmed");
    for (String part : List.of("Text", "HTML")) {
      assertThat(mail.path(part).asString())
          .contains("Heart lantern", "£15.30", "£4.95", "-£1.00", "£19.25", "1 Burrow Lane");
    }
    JsonNode stored = ORDERS.api().get(answer.header("Location")).expect(200).json();
    assertThat(stored.properties()).containsAll(sent.properties());
    assertThat(stored.properties())
        .containsAll(
            json("{'status': 'CONFIRMED', 'paymentStatus': 'UNPAID', 'total': '19.25'}")
                .properties());

    JsonNode record = awaitRecord(stored, "SENT");
    assertThat(record.at("/attempts/0/reply").asString()).startsWith("250 ");
    assertThat(mail.path("MessageID").asString()).startsWith(record.path("id").asString());
    assertThat(
            NOTIFICATIONS.api().get("/api/v1/notifications/" + record.path("id").asString()).json())
        .isEqualTo(record);
    assertThat(NOTIFICATIONS.list("/api/v1/notifications?to=" + email.toUpperCase(Locale.ROOT)))
        .containsExactly(record);
    assertThat(NOTIFICATIONS.list("/api/v1/notifications?reference=" + reference))
        .containsExactly(record);
  }

  @Test
  void anOrderShortOfOneSkuReservesNothingAndCanBeTriedAgain() {
    String email = address();
    String plenty = unique();
    String scarce = unique();
    ORDERS.setStock(plenty, 10);
    ORDERS.setStock(scarce, 5);
    ObjectNode sent = order(email, plenty, 1);
    JsonNode threeScarce = order(email, scarce, 3).at("/lines/0");
    sent.withArray("lines").add(threeScarce).add(threeScarce);

    JsonNode rejected = ORDERS.decide(sent);

    assertThat(rejected.path("status").asString()).isEqualTo("REJECTED");
    assertThat(rejected.path("reason"))
        .isEqualTo(json("{'code': 'OUT_OF_STOCK', 'skus': ['%s']}".formatted(scarce)));
    assertThat(ORDERS.stockOf(plenty)).isEqualTo("10 0 10");
    assertThat(Inbox.awaitOnly(email).path("Text").asString())
        .contains(scarce)
        .doesNotContain(plenty);

    ORDERS.setStock(scarce, 6);
    process(rejected);

    String id = rejected.path("id").asString();
    await()
        .untilAsserted(() ->
            assertThat(Inbox.subjectsOf(email))
                .containsExactlyInAnyOrder(
                    "We cannot fill order " + id, "Order " + id + " is confirmed"));
    assertThat(List.of(ORDERS.stockOf(plenty), ORDERS.stockOf(scarce)))
        .containsExactly("10 1 9", "6 6 0");
    assertThat(ORDERS.api().get("/api/v1/orders/" + id).json().has("reason")).isFalse();
  }

  @Test
  void aHeldOrderWaitsUntilItIsReleasedAndReservesOnce() {
    String email = address();
    String sku = unique();
    ORDERS.setStock(sku, 100);

    JsonNode held = ORDERS.decide(order(email, sku, 2).put("hold", true));
    assertThat(held.path("status").asString()).isEqualTo("HELD");
    assertThat(ORDERS.stockOf(sku)).isEqualTo("100 0 100");

    race(10, _ -> process(held));
    awaitRecord(held, "SENT");
    process(held);
    ORDERS.decide(order(address()));

    assertThat(ORDERS.stockOf(sku)).isEqualTo("100 2 98");
    assertThat(Inbox.of(email)).hasSize(1);
    ORDERS.api().post("/api/v1/order/process/" + UUID.randomUUID(), "").expect(404);
    ORDERS.api().post("/api/v1/order/process/nonsense", "").expect(404);
  }

  @Test
  void aCustomersTextStaysText() {
    String email = address();
    String name = "D'Arcy & <Zoë> ${7*7}";
    ObjectNode sent = order(email).put("reference", name + " =?UTF-8?B?QQ==?=");
    sent.withObject("customer").put("name", name).put("email", "  " + email + " \n");

    assertThat(ORDERS.place(sent).at("/customer/email").asString()).isEqualTo(email);

    JsonNode mail = Inbox.awaitOnly(email);
    assertThat(mail.path("Subject").asString())
        .isEqualTo("Order " + name + " =?UTF-8?B?QQ==?= is confirmed");
    assertThat(mail.at("/To/0/Name").asString()).isEqualTo(name);
    assertThat(mail.path("Text").asString()).contains("Hello " + name + ",");
    assertThat(mail.path("HTML").asString())
        .contains("D&#39;Arcy &amp; &lt;Zoë&gt; ${7*7}")
        .doesNotContain("<Zoë>");
  }

  @Test
  void theLargestOrderGoesThrough() {
    String email = address();
    ObjectNode sent = order(email);
    JsonNode line = sent.at("/lines/0");
    IntStream.range(1, 5000).forEach(_ -> sent.withArray("lines").add(line));

    assertThat(ORDERS.decide(sent).path("total").asString()).isEqualTo("76500.00");
    assertThat(Inbox.awaitOnly(email).path("Text").asString()).contains("Total: £76,500.00");
  }

  @Test
  void searchesPageThroughOrdersNewestFirst() {
    String email = address();
    var placed = new ArrayDeque<JsonNode>();
    for (int i = 0; i < 5; i++) {
      placed.push(ORDERS.place(order(email).put("hold", true).put("reference", unique())));
    }
    ORDERS.decide(order(email));

    var found = new ArrayList<JsonNode>();
    String search = "/api/v1/orders?limit=2&status=HELD&email=" + email.toUpperCase(Locale.ROOT);
    for (String path = search; path != null; ) {
      JsonNode page = ORDERS.api().get(path).expect(200).json();
      page.path("items").forEach(found::add);
      path = page.get("next").isNull() ? null : search + "&cursor=" + page.get("next").asString();
    }

    assertThat(found).containsExactlyElementsOf(placed);
    assertThat(
            ORDERS.list("/api/v1/orders?reference=" + placed.peek().path("reference").asString()))
        .containsExactly(placed.peek());
    assertThat(ORDERS.list("/api/v1/orders?reference=%27%20or%201=1--")).isEmpty();
  }

  @Test
  void aShopsOwnQueueGetsTheEventsAndTheLiveFeedShowsActivity() {
    Queues queues = SANDBOX.queues();
    String events = queues.subscribe("warren.events", "order.#");
    String live = queues.subscribe("warren.live", "");
    String trace = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01";

    JsonNode order =
        ORDERS
            .api()
            .with("X-Correlation-Id", "checkout-17")
            .with("traceparent", trace)
            .post("/api/v1/orders", order(address()).toString())
            .expect(202)
            .json();

    var seen = new ArrayList<String>();
    await()
        .untilAsserted(() -> {
          queues.drain(events).stream()
              .map(Queues.Received::json)
              .filter(event -> event.at("/data/orderId").equals(order.path("id")))
              .map(event ->
                  Stream.of("/type", "/data/version", "/correlationid", "/traceparent")
                      .map(field -> event.at(field).asString())
                      .collect(Collectors.joining(" ")))
              .forEach(seen::add);
          assertThat(seen)
              .containsExactly(
                  "order.placed 1 checkout-17 " + trace, "order.confirmed 2 checkout-17 " + trace);
        });
    assertThat(queues.takeAbout(live, order.path("id").asString())).isNotEmpty();
    List.of(events, live).forEach(queues::delete);
  }

  @Test
  void anUnreadableMessageLandsAloneInTheDeadLetterQueue() {
    Queues queues = SANDBOX.queues();
    String email = address();
    List<JsonNode> orders = race(20, _ -> ORDERS.place(order(email).put("hold", true)));
    SANDBOX
        .database(Service.ORDER)
        .sql("update orders set status = 'PLACED' where email_key = ?")
        .param(email)
        .update();
    var bodies = new ArrayList<String>();
    orders.forEach(order ->
        bodies.add(
            Queues.message("order.process", unique(), "{\"orderId\": " + order.get("id") + "}")));
    bodies.add(10, "this is not JSON");

    queues.publish("warren.commands", "order.process", bodies);

    await().untilAsserted(() -> assertThat(Inbox.of(email)).hasSize(20));
    assertThat(queues.take("order-service.dlq", 1))
        .singleElement()
        .satisfies(dead -> {
          assertThat(dead.body()).isEqualTo("this is not JSON");
          assertThat(dead.header("warren-cause"))
              .startsWith("Unreadable: body is not well-formed JSON");
          assertThat(dead.header("warren-queue")).isEqualTo("order-service.process");
          assertThat(dead.header("warren-attempts")).isEqualTo("1");
          assertThat(UUID.fromString(dead.header("warren-dead-letter-id"))).isNotNull();
        });
  }

  @Test
  void aBadCommandLeavesItsBundleAloneAndUnderItsOwnId() {
    String email = address();
    List<JsonNode> orders = race(4, _ -> ORDERS.place(order(email).put("hold", true)));
    SANDBOX
        .database(Service.ORDER)
        .sql("update orders set status = 'PLACED' where email_key = ?")
        .param(email)
        .update();
    var commands = new ArrayList<String>();
    orders.forEach(order ->
        commands.add(
            Queues.message("order.process", unique(), "{\"orderId\": " + order.get("id") + "}")));
    String id = unique();
    String bad =
        Queues.message("order.process", id, "{\"orderId\": \"" + UUID.randomUUID() + "\"}");
    commands.add(2, bad);

    SANDBOX
        .queues()
        .publish(
            "warren.commands",
            "order.process",
            new AMQP.BasicProperties.Builder().contentType(Queues.BUNDLE).build(),
            List.of(commands.toString()));

    await().untilAsserted(() -> assertThat(Inbox.of(email)).hasSize(4));
    assertThat(SANDBOX.queues().take("order-service.dlq", 1))
        .singleElement()
        .satisfies(dead -> {
          assertThat(dead.body()).isEqualTo(bad);
          assertThat(dead.properties().getMessageId()).isEqualTo(id);
          assertThat(dead.properties().getContentType()).isEqualTo("application/cloudevents+json");
        });
  }

  private static String process(JsonNode order) {
    String text =
        ORDERS
            .api()
            .post("/api/v1/order/process/" + order.path("id").asString(), "")
            .expect(200)
            .text();
    assertThat(text).isEqualTo("Order processed successfully");
    return text;
  }

  private static JsonNode awaitRecord(JsonNode order, String status) {
    String search =
        "/api/v1/notifications?status=" + status + "&orderId=" + order.path("id").asString();
    return await().until(() -> NOTIFICATIONS.list(search), records -> records.size() == 1).get(0);
  }
}
