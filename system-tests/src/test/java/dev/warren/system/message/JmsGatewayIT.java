package dev.warren.system.message;

import static dev.warren.system.harness.JmsShop.DEAD_LETTERS;
import static dev.warren.system.harness.JmsShop.bodyOf;
import static dev.warren.system.harness.JmsShop.next;
import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Samples.order;
import static dev.warren.system.harness.Samples.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Service;
import dev.warren.system.harness.Gateway;
import dev.warren.system.harness.Instance;
import dev.warren.system.harness.JmsShop;
import dev.warren.system.harness.PlacedOrder;
import dev.warren.system.harness.Sandbox;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.ObjectMessage;
import jakarta.jms.TextMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The gateway with its embedded broker, and a plain JMS client. */
class JmsGatewayIT {
  private static Sandbox sandbox;
  private static Instance orders;
  private static Gateway gateway;

  private final String replies = "shop." + unique();

  @BeforeAll
  static void start() {
    sandbox = new Sandbox("jms");
    orders = sandbox.launch(Service.ORDER, Map.of());
    gateway = sandbox.launchGateway(Map.of());
    orders.awaitReady();
    gateway.process().awaitReady();
  }

  @AfterAll
  static void stop() {
    sandbox.close();
  }

  @Test
  void anOrderIsAnsweredAndADurableSubscriptionGetsWhatHappenedWhileItWasAway()
      throws JMSException {
    String selector = "type = 'order.confirmed' and JMSCorrelationID = 'checkout-17'";
    String id;
    try (var shop = new JmsShop(gateway.connect())) {
      shop.subscribe("confirmations", selector).close();
      shop.send(
          shop.request(
              "\uFEFF" + order(address()).put("reference", "Größe 🎁"), replies, "checkout-17"));

      Message reply = shop.take(replies);
      assertThat(reply.getJMSCorrelationID()).isEqualTo("checkout-17");
      assertThat(reply.getIntProperty("status")).isEqualTo(202);
      assertThat(bodyOf(reply).path("reference").asString()).isEqualTo("Größe 🎁");
      id = bodyOf(reply).path("id").asString();
    }
    await().until(() -> new PlacedOrder(orders, id).standing().startsWith("CONFIRMED"));

    try (var shop = new JmsShop(gateway.connect())) {
      Message event = next(shop.subscribe("confirmations", selector));
      assertThat(bodyOf(event).at("/data/orderId").asString()).isEqualTo(id);
      assertThat(bodyOf(event).path("type").asString()).isEqualTo("order.confirmed");
      assertThat(event.getJMSDeliveryMode()).isEqualTo(DeliveryMode.PERSISTENT);
    }
  }

  @Test
  void theClientThatTheDocsShowGetsItsReplyAndItsEvent() throws JMSException {
    var printed = new ArrayList<String>();
    PlainJmsClient.order(gateway.url(), "warren", gateway.password(), printed::add);
    assertThat(printed.get(0)).startsWith("202 {");
    String id = JsonMapper.shared().readTree(printed.get(0).substring(4)).path("id").asString();
    assertThat(printed).anyMatch(line -> line.startsWith("order.confirmed {") && line.contains(id));
  }

  @Test
  void aTemporaryQueueGetsTheProblemUnderTheMessageId() throws JMSException {
    try (var shop = new JmsShop(gateway.connect())) {
      TextMessage request =
          shop.session().createTextMessage(order(address()).put("dicsount", 1).toString());
      request.setJMSReplyTo(shop.session().createTemporaryQueue());
      shop.send(request);

      Message reply = shop.take(request.getJMSReplyTo());
      assertThat(reply.getJMSCorrelationID()).isEqualTo(request.getJMSMessageID());
      assertThat(reply.getIntProperty("status")).isEqualTo(400);
      assertThat(bodyOf(reply).path("detail").asString())
          .startsWith("dicsount is not a known field");
    }
  }

  @Test
  void aClientThatHasGoneHoldsNothingUpAndOnlyItsProblemIsKept() throws JMSException {
    try (var shop = new JmsShop(gateway.connect())) {
      var gone = shop.session().createTemporaryQueue();
      gone.delete();
      String email = address();
      for (int quantity : List.of(1, 0)) {
        TextMessage request =
            shop.request(order(email, "A", quantity), replies, "quantity " + quantity);
        request.setJMSReplyTo(gone);
        shop.send(request);
      }

      Message letter = shop.take(DEAD_LETTERS);
      assertThat(letter.getJMSCorrelationID()).isEqualTo("quantity 0");
      assertThat(letter.getStringProperty("warrenCause"))
          .startsWith("This reply could not go to temp-queue://");
      await().until(() -> orders.list("/api/v1/orders?email=" + email).size() == 1);
      shop.send(shop.request(order(address()), replies, "next"));
      assertThat(shop.take(replies).getIntProperty("status")).isEqualTo(202);
      assertThat(shop.waitingIn(DEAD_LETTERS)).isZero();
    }
  }

  @Test
  void aTemporaryQueueThatNobodyReadsHoldsUpNoOtherReply() throws JMSException {
    try (var shop = new JmsShop(gateway.connect())) {
      var unread = shop.session().createTemporaryQueue();
      ObjectNode large = order(address()).put("hold", true);
      JsonNode line = ((ObjectNode) large.at("/lines/0")).put("name", "x".repeat(300));
      large.withArray("lines").addAll(Collections.nCopies(4000, line));
      for (int number = 0; number < 8; number++) {
        TextMessage request = shop.request(large, replies, "unread");
        request.setJMSReplyTo(unread);
        shop.send(request);
      }
      shop.send(shop.request(order(address()), replies, "next"));

      assertThat(shop.take(replies).getIntProperty("status")).isEqualTo(202);
      int refused = shop.waitingIn(DEAD_LETTERS);
      assertThat(refused).isBetween(1, 7);
      for (int number = 0; number < refused; number++) {
        assertThat(shop.take(DEAD_LETTERS).getJMSCorrelationID()).isEqualTo("unread");
      }
    }
  }

  @Test
  void anOrderThatIsSentAgainUnderItsKeyIsPlacedOnce() throws JMSException {
    try (var shop = new JmsShop(gateway.connect())) {
      TextMessage request = shop.request(order(address()), replies, "again");
      request.setStringProperty("idempotencyKey", unique());
      shop.send(request);
      shop.send(request);

      assertThat(bodyOf(shop.take(replies)).required("id"))
          .isEqualTo(bodyOf(shop.take(replies)).required("id"));
    }
  }

  @Test
  void anObjectMessageIsDeadLetteredAtItsThirdDeliveryAndHurtsNoNeighbour() throws JMSException {
    String email = address();
    try (var shop = new JmsShop(gateway.connect())) {
      Message poison = shop.session().createObjectMessage(order(email).toString());
      shop.sendTogether(
          List.of(
              shop.request(order(address()), replies, "before"),
              poison,
              shop.request(order(address()), replies, "after")));

      assertThat(List.of(shop.take(replies), shop.take(replies)))
          .map(Message::getJMSCorrelationID)
          .containsExactlyInAnyOrder("before", "after");
      Message letter = shop.take(DEAD_LETTERS);
      assertThat(letter.getStringProperty("warrenCause"))
          .isEqualTo("body must be that of a TextMessage (delivery 3)");
      assertThat(letter.getStringProperty("warrenMessageId")).isEqualTo(poison.getJMSMessageID());
      assertThat(((ObjectMessage) letter).getObject()).isEqualTo(order(email).toString());
      assertThat(orders.list("/api/v1/orders?email=" + email)).isEmpty();
    }
  }

  static Stream<Arguments> poison() {
    return Stream.of(
        Arguments.of("", "body must be one JSON object"),
        Arguments.of("{\"customer\": ", "body is not well-formed JSON (line 1, column 14)"),
        Arguments.of(
            order("ada@example.com") + ", \"id\": \"chosen\"", "body is not well-formed JSON"),
        Arguments.of("{\"a\": \"" + "x".repeat(3 << 20) + "\"}", "body must be at most 2 MiB"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("poison")
  void poisonIsAnsweredAndKeptWhole(String text, String cause) throws JMSException {
    try (var shop = new JmsShop(gateway.connect())) {
      TextMessage request = shop.request(text, replies, "poison");
      request.setStringProperty("tenant", "acme");
      shop.send(request);

      assertThat(bodyOf(shop.take(replies)).path("detail").asString()).startsWith(cause);
      Message letter = shop.take(DEAD_LETTERS);
      assertThat(letter.getStringProperty("warrenCause")).startsWith(cause);
      assertThat(letter.getStringProperty("tenant")).isEqualTo("acme");
      assertThat(((TextMessage) letter).getText()).isEqualTo(text);
    }
  }

  @Test
  void theEmbeddedBrokerWantsItsLogin() throws JMSException {
    try (Connection stranger = new ActiveMQConnectionFactory(gateway.url()).createConnection()) {
      assertThatThrownBy(stranger::start).isInstanceOf(JMSSecurityException.class);
    }
  }

  @Test
  void aReplyAndEventsFindTheirWayAfterTheGatewayWasKilledInBetween() throws JMSException {
    orders.process().close();
    try (var shop = new JmsShop(gateway.connect())) {
      shop.subscribe("late", "JMSCorrelationID = 'late' and type = 'order.confirmed'").close();
      shop.send(shop.request(order(address()), replies, "late"));
      await().until(() -> sandbox.queues().ready("order-service.place") > 0);
    }
    gateway.process().kill();
    orders.process().start().awaitReady();
    await().until(() -> sandbox.queues().ready("jms-gateway.replies") > 0);
    gateway.process().start().awaitReady();

    try (var shop = new JmsShop(gateway.connect())) {
      Message reply = shop.take(replies);
      assertThat(reply.getJMSCorrelationID()).isEqualTo("late");
      Message event =
          next(shop.subscribe("late", "JMSCorrelationID = 'late' and type = 'order.confirmed'"));
      assertThat(bodyOf(event).at("/data/orderId")).isEqualTo(bodyOf(reply).required("id"));
    }
  }

  @Test
  void killedUnderLoadItLosesAndDoublesNoOrder() throws JMSException {
    int count = 5000;
    String email = address();
    String placed = "orders where email_key = '" + email + "'";
    // The orders are alike and have no reference, so only their message ids tell them apart.
    try (var shop = new JmsShop(gateway.connect())) {
      shop.subscribe("load", "type = 'order.confirmed' and JMSCorrelationID like 'load-%'").close();
      var requests = new ArrayList<Message>();
      for (int number = 0; number < count; number++) {
        requests.add(shop.request(order(email), replies, "load-" + number));
      }
      shop.sendTogether(requests);
    }
    for (int kill = 1; kill <= 2; kill++) {
      long before = sandbox.count(Service.ORDER, placed);
      await()
          .pollInterval(Duration.ofMillis(10))
          .until(() -> sandbox.count(Service.ORDER, placed) > before + 100);
      gateway.process().kill();
      gateway.process().start();
      assertThat(sandbox.count(Service.ORDER, placed))
          .as("the kill came in mid-flow")
          .isLessThan(count);
      gateway.process().awaitReady();
    }

    try (var shop = new JmsShop(gateway.connect())) {
      var answers = new HashMap<String, String>();
      MessageConsumer answered = shop.session().createConsumer(shop.session().createQueue(replies));
      while (answers.size() < count) {
        Message reply = next(answered);
        String id = bodyOf(reply).required("id").asString();
        assertThat(answers.put(reply.getJMSCorrelationID(), id)).isIn(null, id);
      }
      var unconfirmed = new HashSet<>(answers.values());
      assertThat(unconfirmed).hasSize(count);
      MessageConsumer events =
          shop.subscribe("load", "type = 'order.confirmed' and JMSCorrelationID like 'load-%'");
      while (!unconfirmed.isEmpty()) {
        unconfirmed.remove(bodyOf(next(events)).at("/data/orderId").asString());
      }
      assertThat(shop.waitingIn("warren.orders")).isZero();
      assertThat(shop.waitingIn(DEAD_LETTERS)).isZero();
    }
    assertThat(sandbox.count(Service.ORDER, placed)).isEqualTo(count);
  }
}
