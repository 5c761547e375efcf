package dev.warren.system.operate;

import static dev.warren.system.harness.Desk.DEAD_LETTERS;
import static dev.warren.system.harness.Desk.NOTIFICATIONS;
import static dev.warren.system.harness.Desk.SANDBOX;
import static dev.warren.system.harness.Desk.SECOND_NOTIFICATIONS;
import static dev.warren.system.harness.Desk.SMTP;
import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Samples.json;
import static dev.warren.system.harness.Samples.order;
import static dev.warren.system.harness.Samples.race;
import static dev.warren.system.harness.Samples.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.AMQP;
import dev.warren.launcher.Http;
import dev.warren.system.harness.Desk;
import dev.warren.system.harness.Instance;
import dev.warren.system.harness.PlacedOrder;
import dev.warren.system.harness.Queues;
import dev.warren.system.harness.Samples;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class DeadLettersIT {
  private static final String QUEUE = "notification-service.dlq";

  private final Queues queues = SANDBOX.queues();
  private final Http admin = NOTIFICATIONS.admin();
  private final String email = address();

  @BeforeEach
  @AfterEach
  void mend() throws IOException {
    Desk.mend();
  }

  @Test
  void aReplayReachesOnlyTheHandlerThatFailedAndHasOneEffectHoweverOftenItIsAsked() {
    String events = queues.subscribe("warren.events", "order.confirmed");
    PlacedOrder order = Desk.withDeadConfirmation(order(email));
    PlacedOrder bystander = Desk.withDeadConfirmation(order(address()));
    List<String> ids = Desk.deadLettersOf(order);
    order.awaitBlockedBy("DEAD_LETTERED");
    JsonNode opened = admin.get(DEAD_LETTERS + "/" + ids.get(0)).expect(200).json();
    assertThat(opened.path("type").asString()).isEqualTo("order.confirmed");
    assertThat(opened.path("attempts").asInt()).isOne();
    assertThat(opened.path("body").asString()).contains(email);

    List<JsonNode> results =
        race(
            4,
            number -> act(number % 2 == 0 ? NOTIFICATIONS : SECOND_NOTIFICATIONS, "replay", ids));

    assertThat(results)
        .map(result -> result.path("done").size() + " " + result.path("notFound").size())
        .containsExactlyInAnyOrder("1 0", "0 1", "0 1", "0 1");
    order.awaitBlockedBy("");
    await().during(Duration.ofSeconds(1)).until(() -> SMTP.takenFor(email).size() == 1);
    assertThat(Desk.deadLettersOf(bystander)).hasSize(1);
    assertThat(queues.takeAbout(events, order.id())).hasSize(1);
    JsonNode entry = admin.get(DEAD_LETTERS + "/audit").expect(200).json().at("/items/0");
    assertThat(entry.properties())
        .containsAll(
            json("{'action': 'REPLAYED', 'note': 'A test'}")
                .put("deadLetterId", ids.get(0))
                .properties());
    assertThat(entry.path("actor").asString()).matches("key [0-9a-f]{6}");
  }

  @Test
  void twoDeadCopiesOfOneMessageGiveOneMail() {
    PlacedOrder order = Desk.withDeadConfirmation(order(email));
    String body =
        admin
            .get(DEAD_LETTERS + "/" + Desk.deadLettersOf(order).get(0))
            .json()
            .path("body")
            .asString();
    var marks =
        new AMQP.BasicProperties.Builder()
            .headers(Map.of("warren-queue", "notification-service.order-confirmed"))
            .build();
    queues.publish("", QUEUE, marks, List.of(body));

    assertThat(act(NOTIFICATIONS, "replay", Desk.deadLettersOf(order)).path("done")).hasSize(2);

    await().during(Duration.ofMillis(2500)).until(() -> SMTP.takenFor(email).size() == 1);
  }

  @Test
  void theConfirmationOfAnOrderSinceCancelledIsSkipped() {
    PlacedOrder order = Desk.withDeadConfirmation(order(email));
    order.cancel().expect(200);
    await().until(() -> SMTP.takenFor(email).size() == 1);

    JsonNode result = act(NOTIFICATIONS, "replay", Desk.deadLettersOf(order));

    assertThat(result.at("/skipped/0/why").asString()).contains("cancelled");
    assertThat(Desk.deadLettersOf(order)).hasSize(1);
    order.awaitBlockedBy("");
  }

  @Test
  void aMailThatWasResentIsSkipped() {
    PlacedOrder order = Desk.withDeadConfirmation(order(email));
    String mail =
        NOTIFICATIONS.list("/api/v1/notifications?to=" + email).get(0).path("id").asString();
    admin.post("/api/v1/notifications/" + mail + "/resend", "").expect(202);

    assertThat(
            act(NOTIFICATIONS, "replay", Desk.deadLettersOf(order)).at("/skipped/0/why").asString())
        .contains("resent");
  }

  @Test
  void anExpiredResetLinkIsSkipped() {
    ObjectNode link =
        json("{'expiresAt': '2020-01-01T00:00:00Z', 'sealedLink': 'x'}")
            .put("to", email)
            .put("linkId", UUID.randomUUID().toString());
    var marks =
        new AMQP.BasicProperties.Builder()
            .headers(Map.of("warren-queue", "notification-service.reset-link"))
            .build();
    queues.publish(
        "", QUEUE, marks, List.of(Queues.message("mail.send-reset-link", unique(), link)));

    assertThat(act(NOTIFICATIONS, "replay", idsOf(list(""))).at("/skipped/0/why").asString())
        .contains("expired");
  }

  @Test
  void unreadableBytesHaveIdsOfTheirOwnAndExactlyTheChosenAreDiscarded() {
    queues.publish(
        "warren.events",
        "order.confirmed",
        List.of("", "", "\0 not JSON", Samples.confirmation("nobody")));
    queues.publish("", QUEUE, List.of("put here by hand"));
    JsonNode all = await().until(() -> list(""), found -> found.path("total").asInt() == 5);
    assertThat(idsOf(all)).doesNotHaveDuplicates().isEqualTo(idsOf(list("")));
    assertThat(all.at("/groups/0/count").asInt()).isEqualTo(2);
    assertThat(list("?type=order.confirmed&cause=not+a+mail+address").path("items")).hasSize(1);
    assertThat(idsOf(list("?limit=3&cursor=" + list("?limit=2").path("next").asString())))
        .isEqualTo(idsOf(all).subList(2, 5));
    assertThat(act(NOTIFICATIONS, "replay", idsOf(list("?cause=published"))).path("skipped"))
        .hasSize(1);

    act(NOTIFICATIONS, "discard", List.of(idsOf(all).get(1), idsOf(all).get(3)));

    assertThat(idsOf(list("")))
        .containsExactly(idsOf(all).get(0), idsOf(all).get(2), idsOf(all).get(4));
    admin.post(DEAD_LETTERS + "/discard", "{\"ids\": []}").expect(400);
    admin.get(DEAD_LETTERS + "/" + idsOf(all).get(1)).expect(404);
    NOTIFICATIONS.api().get(DEAD_LETTERS).expect(403);
  }

  @Test
  void tenThousandAreListedWholeByTwoInstancesAtOnceAndStayAsTheyAre() {
    queues.publish(
        "", QUEUE, Stream.generate(() -> Samples.confirmation(email)).limit(10_000).toList());

    List<JsonNode> listings =
        race(
            2,
            number ->
                (number == 0 ? NOTIFICATIONS : SECOND_NOTIFICATIONS)
                    .admin()
                    .get(DEAD_LETTERS + "?limit=10000")
                    .expect(200)
                    .json());

    assertThat(listings.get(0).path("items").size()).isEqualTo(10_000);
    assertThat(listings.get(0).path("complete").asBoolean()).isTrue();
    assertThat(listings.get(0).equals(listings.get(1))).isTrue();
    assertThat(queues.ready(QUEUE)).isEqualTo(10_000);
    assertThat(
            act(NOTIFICATIONS, "discard", idsOf(listings.get(0)).subList(0, 9_999))
                .path("done")
                .size())
        .isEqualTo(9_999);
    assertThat(queues.ready(QUEUE)).isOne();
  }

  private JsonNode list(String query) {
    return admin.get(DEAD_LETTERS + query).expect(200).json();
  }

  private static List<String> idsOf(JsonNode list) {
    return list.path("items").findValuesAsString("id");
  }

  private static JsonNode act(Instance service, String verb, List<String> ids) {
    return service
        .admin()
        .post(
            DEAD_LETTERS + "/" + verb,
            JsonMapper.shared().writeValueAsString(Map.of("ids", ids, "note", "A test")))
        .expect(200)
        .json();
  }
}
