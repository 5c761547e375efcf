package dev.warren.system.operate;

import static dev.warren.system.harness.Desk.NOTIFICATIONS;
import static dev.warren.system.harness.Desk.ORDERS;
import static dev.warren.system.harness.Desk.SANDBOX;
import static dev.warren.system.harness.Desk.SECOND_NOTIFICATIONS;
import static dev.warren.system.harness.Desk.SMTP;
import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Samples.json;
import static dev.warren.system.harness.Samples.order;
import static dev.warren.system.harness.Samples.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.AMQP;
import dev.warren.launcher.Service;
import dev.warren.system.harness.Desk;
import dev.warren.system.harness.Endpoint;
import dev.warren.system.harness.PlacedOrder;
import dev.warren.system.harness.Queues;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class TimelineIT {
  private final String email = address();

  @AfterEach
  void mend() throws IOException {
    Desk.mend();
  }

  @Test
  void itTellsAWholeLifeAcrossServicesAndWhatIsAwaitedAtEachStep() throws IOException {
    try (var endpoint = new Endpoint()) {
      NOTIFICATIONS.addWebhook(endpoint, "order.paid");
      var order =
          PlacedOrder.decided(
              ORDERS, order(email).put("paymentTerms", "upfront").put("hold", true));
      order.awaitBlockedBy("HELD");
      ORDERS.api().post("/api/v1/order/process/" + order.id(), "").expect(200);
      assertThat(order.awaitBlockedBy("AWAITING_PAYMENT").at("/blockedBy/until"))
          .isEqualTo(order.read().path("payBy"));

      order.pay("t1", "captured", "15.30").expect(200);
      order.correct("{'customer': {'name': 'Bo'}}").expect(200);
      order.ship("s1", 1, 2).expect(200);
      order.cancel().expect(200);

      JsonNode timeline =
          await().until(order::timeline, found -> found.path("entries").size() == 12);
      assertThat(entriesOf(timeline, "order-service"))
          .containsExactly(
              "Accepted, for GBP 15.30, and put on hold",
              "Released for the stock decision",
              "Stock reserved; waiting for payment",
              "Paid GBP 15.30 (t1)",
              "Confirmed",
              "Contact details or address corrected",
              "Shipped 2 of its items (s1)",
              "Cancelled by the shop");
      assertThat(entriesOf(timeline, "notification-service"))
          .contains("Mail order-confirmed to " + email + " sent: 250 ok")
          .anyMatch(
              what -> what.matches("Webhook order.paid to localhost:\\d+ delivered: HTTP 204"));
      order.awaitBlockedBy("REFUND_DUE");
      order.pay("t2", "refunded", "10.20").expect(200);
      assertThat(order.awaitBlockedBy("").path("blockedBy").isNull()).isTrue();
    }
  }

  @Test
  void aMailThatIsPutOffSaysUntilWhenAndWhy() {
    SMTP.script(step -> step.is("RCPT", email) ? "450 4.2.0 greylisted" : null);
    var order = PlacedOrder.decided(ORDERS, order(email));

    JsonNode timeline =
        await()
            .until(order::timeline, found -> entriesOf(found, "notification-service").size() == 2);

    assertThat(timeline.at("/blockedBy/code").asString()).isEqualTo("MAIL_RETRYING");
    assertThat(timeline.at("/blockedBy/cause").asString()).contains("450 4.2.0 greylisted");
    assertThat(Instant.parse(timeline.at("/blockedBy/until").asString()))
        .isAfter(Instant.now().plusSeconds(3000));
  }

  @Test
  void aSuppressedAddressBlocksUntilTheMailIsResent() {
    NOTIFICATIONS
        .admin()
        .post("/api/v1/admin/suppressions", "{\"email\": \"%s\"}".formatted(email))
        .expect(201);
    var order = PlacedOrder.decided(ORDERS, order(email));
    order.awaitBlockedBy("ADDRESS_SUPPRESSED");

    String mail =
        NOTIFICATIONS.list("/api/v1/notifications?to=" + email).get(0).path("id").asString();
    NOTIFICATIONS
        .api()
        .post("/api/v1/notifications/" + mail + "/resend", "{\"to\": \"%s\"}".formatted(address()))
        .expect(202);

    order.awaitBlockedBy("");
  }

  @Test
  void aFailingWebhookIsNamedByItsHostAlone() throws IOException {
    try (var endpoint = new Endpoint()) {
      endpoint.script((_, _) -> 500);
      NOTIFICATIONS.addWebhook(endpoint, "order.confirmed");

      JsonNode timeline =
          PlacedOrder.decided(ORDERS, order(email)).awaitBlockedBy("WEBHOOK_RETRYING");

      assertThat(timeline.toString()).contains("HTTP 500").doesNotContain("/hook");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCommandThatDiedIsFoundAmongTheDeadLettersAndCanBeReplayed(boolean inABundle) {
    var order = PlacedOrder.decided(ORDERS, order(email).put("hold", true));
    SANDBOX
        .database(Service.ORDER)
        .sql(
            "update orders set status = 'PLACED', changed_at = now() - interval '1 minute' where id = ?::uuid")
        .param(order.id())
        .update();
    order.awaitBlockedBy("BACKLOG");
    var marks =
        new AMQP.BasicProperties.Builder()
            .headers(Map.of("warren-queue", "order-service.process", "warren-cause", "A bug"))
            .contentType(inABundle ? Queues.BUNDLE : null)
            .build();
    String command = processCommand(order);
    String body =
        inABundle
            ? "[%s, %s]"
                .formatted(processCommand(PlacedOrder.decided(ORDERS, order(address()))), command)
            : command;

    SANDBOX.queues().publish("", "order-service.dlq", marks, List.of(body));

    String fix = order.awaitBlockedBy("DEAD_LETTERED").at("/blockedBy/fix").asString();
    ORDERS
        .admin()
        .post(
            Desk.DEAD_LETTERS + "/replay",
            "{\"ids\": [\"%s\"]}".formatted(fix.substring(fix.length() - 36)))
        .expect(200);
    await().until(() -> SMTP.takenFor(email).size() == 1);
    order.awaitBlockedBy("");
  }

  @Test
  void aServiceThatCannotAnswerLeavesAPartialTimelineThatSaysSo() {
    var order = PlacedOrder.decided(ORDERS, order(email));
    await().until(() -> order.timeline().path("entries").size() == 3);

    SANDBOX.withoutDatabase(
        Service.NOTIFICATION,
        () -> {
          JsonNode timeline = order.timeline();

          assertThat(timeline.path("partial").asBoolean()).isTrue();
          assertThat(timeline.at("/missing/0/service").asString())
              .isEqualTo("notification-service");
          assertThat(timeline.path("entries")).hasSize(2);
        });

    assertThat(order.awaitBlockedBy("").path("partial").asBoolean()).isFalse();
    await()
        .until(() ->
            Stream.of(NOTIFICATIONS, SECOND_NOTIFICATIONS)
                .allMatch(each -> each.anonymous().get("/actuator/health").status() == 200));
  }

  private static List<String> entriesOf(JsonNode timeline, String service) {
    return timeline
        .path("entries")
        .valueStream()
        .filter(entry -> entry.path("service").asString().equals(service))
        .map(entry -> entry.path("what").asString())
        .toList();
  }

  private static String processCommand(PlacedOrder order) {
    return Queues.message("order.process", unique(), json("{}").put("orderId", order.id()));
  }
}
