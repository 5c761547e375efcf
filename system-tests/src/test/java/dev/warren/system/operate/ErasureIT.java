package dev.warren.system.operate;

import static dev.warren.system.harness.Desk.NOTIFICATIONS;
import static dev.warren.system.harness.Desk.ORDERS;
import static dev.warren.system.harness.Desk.PASSWORDS;
import static dev.warren.system.harness.Desk.SANDBOX;
import static dev.warren.system.harness.Desk.SMTP;
import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Samples.json;
import static dev.warren.system.harness.Samples.order;
import static dev.warren.system.harness.Samples.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Service;
import dev.warren.system.harness.Desk;
import dev.warren.system.harness.Endpoint;
import dev.warren.system.harness.PlacedOrder;
import dev.warren.system.harness.Queues;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ErasureIT {
  private final String email = address();
  private final String name = "Name" + unique();

  @AfterEach
  void mend() throws IOException {
    Desk.mend();
  }

  @Test
  void nothingOfTheCustomerIsLeftInAnyTableOrDeadLetterAndAllOfAnotherIs() throws IOException {
    try (var endpoint = new Endpoint()) {
      NOTIFICATIONS.addWebhook(endpoint, "#");
      PASSWORDS.openAccount(email, "correct horse battery staple");
      PASSWORDS
          .anonymous()
          .post("/api/v1/password/forgot-password", "{\"email\": \"%s\"}".formatted(email))
          .expect(200);
      await().until(() -> SMTP.takenFor(email).size() == 2);
      PlacedOrder open = Desk.withDeadConfirmation(personalOrder());
      PlacedOrder neighbour = Desk.withDeadConfirmation(order("x" + email));
      String gift =
          "{'order': {'customer': {'email': 'bo@example.com'}, 'metadata': {'for': '"
              + email
              + "'}}}";
      SANDBOX
          .queues()
          .publish(
              "",
              "password-service.dlq",
              List.of(
                  Queues.message("password.forgot", unique(), json("{}").put("email", email)),
                  "unreadable " + email,
                  Queues.message("order.paid", "gift", json(gift))));
      var shipped = PlacedOrder.decided(ORDERS, personalOrder());
      shipped
          .post("shipments", "{'shipmentId': 's1', 'trackingNumber': '" + name + "'}")
          .expect(200);
      await()
          .until(() ->
              SMTP.takenFor(email).size() == 4
                  && endpoint.calls().stream()
                      .anyMatch(call -> call.text().contains("order.shipped")));
      NOTIFICATIONS
          .admin()
          .post("/api/v1/admin/suppressions", "{\"email\": \"%s\"}".formatted(email))
          .expect(201);
      assertThat(everythingStored()).contains(name);

      JsonNode result = erase(email.toUpperCase(Locale.ROOT));

      assertThat(result.path("openOrders")).map(JsonNode::asString).containsExactly(open.id());
      assertThat(result.at("/erased/notification-service/deadLetters").asInt()).isOne();
      assertThat(everythingStored().replace("x" + email, "the neighbour"))
          .contains("the neighbour")
          .doesNotContain(name, email);
      assertThat(Desk.deadLettersOf(open)).isEmpty();
      assertThat(SANDBOX.queues().drain("password-service.dlq"))
          .map(letter -> letter.json().path("id").asString())
          .containsExactly("gift");
      shipped
          .post("shipments", "{'shipmentId': 's1', 'trackingNumber': '" + name + "'}")
          .expect(200);
      assertThat(Desk.deadLettersOf(neighbour)).hasSize(1);
      assertThat(shipped.read().path("total").asString()).isEqualTo("15.30");
      assertThat(shipped.awaitBlockedBy("").toString()).contains("was erased");
      assertThat(erase(email).at("/erased/order-service/orders").asInt()).isZero();
      assertThat(Stream.of(ORDERS, NOTIFICATIONS, PASSWORDS))
          .noneMatch(
              service -> service.process().output().toLowerCase(Locale.ROOT).contains(email));
    }
  }

  @Test
  void mailThatWasOnItsWayLeavesNoTraceAndALaterOrderIsMailedAsUsual() throws IOException {
    SMTP.close();
    var order = PlacedOrder.decided(ORDERS, personalOrder());
    order.awaitBlockedBy("MAIL_SERVER_DOWN");

    erase(email);
    order.cancel().expect(200);
    SMTP.reopen();

    ORDERS.place(order(email));
    await().during(Duration.ofSeconds(4)).until(() -> SMTP.takenFor(email).size() == 1);
    assertThat(SMTP.takenFor(".invalid")).isEmpty();
    assertThat(everythingStored()).doesNotContain(name);
  }

  @Test
  void anAddressThatWasCorrectedAwayIsErasedFromWhatWentBefore() throws IOException {
    try (var endpoint = new Endpoint()) {
      NOTIFICATIONS.addWebhook(endpoint, "order.confirmed");
      var order = PlacedOrder.decided(ORDERS, order(email));
      await().until(() -> SMTP.takenFor(email).size() == 1 && !endpoint.calls().isEmpty());
      order.correct("{'customer': {'email': '" + address() + "'}}").expect(200);

      erase(email);

      assertThat(everythingStored()).doesNotContain(email);
      await()
          .during(Duration.ofSeconds(4))
          .until(() -> order.timeline().path("blockedBy").isNull());
    }
  }

  private ObjectNode personalOrder() {
    ObjectNode order =
        order(email)
            .set("shippingAddress", json("{}").put("line1", name))
            .set("metadata", json("{}").put("gift", name));
    order.withObject("customer").put("name", name).put("phone", name);
    return order;
  }

  private static JsonNode erase(String address) {
    return ORDERS
        .admin()
        .post("/api/v1/admin/erasures", "{\"email\": \"%s\"}".formatted(address))
        .expect(200)
        .json();
  }

  private static String everythingStored() {
    return Stream.of(Service.values()).map(SANDBOX::dump).collect(Collectors.joining());
  }
}
