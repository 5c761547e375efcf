package dev.warren.system.operate;

import static dev.warren.system.harness.Desk.NOTIFICATIONS;
import static dev.warren.system.harness.Desk.ORDERS;
import static dev.warren.system.harness.Desk.SECOND_NOTIFICATIONS;
import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Samples.json;
import static dev.warren.system.harness.Samples.order;
import static dev.warren.system.harness.Samples.race;
import static dev.warren.system.harness.Samples.unique;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.warren.system.harness.PlacedOrder;
import dev.warren.system.harness.StompClient;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class LiveFeedIT {
  private static final String ACTIVITY = "/topic/activity";
  private static final String SNAPSHOT = "/user/queue/snapshot";

  @Test
  void aClientOnEitherInstanceSeesAllActivityPlainAndOverSockJs() {
    try (var plain = StompClient.asAdmin(NOTIFICATIONS).subscribe(ACTIVITY);
        var sockJs =
            new StompClient(
                    SECOND_NOTIFICATIONS,
                    "/ws/0/" + unique() + "/websocket",
                    "Authorization:Bearer " + ORDERS.secrets().adminKey())
                .subscribe(ACTIVITY)) {
      await()
          .until(() -> plain.received(ACTIVITY).size() > 1 && sockJs.received(ACTIVITY).size() > 1);

      List<String> ids =
          race(
              15,
              _ ->
                  ORDERS
                      .place(order(address()).put("paymentTerms", "upfront").put("hold", true))
                      .path("id")
                      .asString());
      ids.forEach(id -> new PlacedOrder(ORDERS, id).cancel().expect(200));

      for (StompClient client : List.of(plain, sockJs)) {
        await()
            .untilAsserted(() -> {
              List<JsonNode> pulses = client.received(ACTIVITY);
              assertThat(pulses)
                  .flatMap(pulse -> pulse.findValuesAsString("orderId"))
                  .containsAll(ids);
              assertThat(
                      pulses.stream()
                          .mapToInt(pulse -> pulse.at("/handled/order.cancelled").asInt(0))
                          .sum())
                  .isEqualTo(15);
              assertThat(pulses.get(pulses.size() - 1).findValuesAsString("service"))
                  .containsExactly(
                      "notification-service",
                      "notification-service",
                      "order-service",
                      "password-service");
            });
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"/ws", "/ws/0/offer/websocket"})
  void anOfferToCompressIsDeclined(String path) throws IOException {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), NOTIFICATIONS.port())) {
      socket.setSoTimeout(30_000);
      socket
          .getOutputStream()
          .write(
              """
              GET %s HTTP/1.1
              Host: localhost
              Connection: Upgrade
              Upgrade: websocket
              Sec-WebSocket-Version: 13
              Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==
              Sec-WebSocket-Extensions: permessage-deflate

              """
                  .formatted(path)
                  .replace("\n", "\r\n")
                  .getBytes(UTF_8));
      var answer = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));

      assertThat(answer.lines().takeWhile(line -> !line.isEmpty()).toList().toString())
          .contains("HTTP/1.1 101")
          .doesNotContain("deflate");
    }
  }

  @Test
  void aWatchTokenOpensItsOrderAndNothingElse() {
    JsonNode mine = ORDERS.decide(order(address()));
    String id = mine.path("id").asString();
    String other = ORDERS.decide(order(address())).path("id").asString();
    String token = "watchToken:" + mine.path("watchToken").asString();

    try (var client = new StompClient(SECOND_NOTIFICATIONS, "/ws", token)) {
      client.subscribe("/topic/orders/" + id).subscribe(SNAPSHOT).send("/app/orders/" + id);
      assertThat(await().until(() -> client.received(SNAPSHOT), all -> !all.isEmpty()))
          .containsExactly(
              json("{'version': 2, 'status': 'CONFIRMED', 'paymentStatus': 'UNPAID'}")
                  .put("orderId", id));

      new PlacedOrder(ORDERS, id).ship("s1").expect(200);

      await().until(() -> client.received("/topic/orders/" + id).toString().contains("SHIPPED"));
      assertThat(client.subscribe("/topic/orders/" + other).awaitRefusal())
          .contains("needs its watchToken");
    }
    for (String destination :
        List.of(
            ACTIVITY,
            "/topic/orders/*",
            "/topic/**",
            "/queue/**",
            "/topic/orders/" + id + "/../" + other)) {
      assertThat(new StompClient(NOTIFICATIONS, "/ws", token).subscribe(destination).awaitRefusal())
          .as(destination)
          .startsWith("ERROR");
    }
    assertThat(
            new StompClient(NOTIFICATIONS, "/ws", token)
                .send("/app/orders/" + other)
                .awaitRefusal())
        .contains("watchToken");
    assertThat(new StompClient(NOTIFICATIONS, "/ws", token).send("/app/activity").awaitRefusal())
        .contains("admin key");
    assertThat(
            new StompClient(NOTIFICATIONS, "/ws").subscribe("/topic/orders/" + id).awaitRefusal())
        .contains("watchToken");
    assertThat(
            new StompClient(
                    NOTIFICATIONS, "/ws", "Authorization:Bearer " + ORDERS.secrets().apiKey())
                .subscribe(ACTIVITY)
                .awaitRefusal())
        .contains("admin key");
  }

  @ParameterizedTest
  @CsvSource({"SEND, /topic/activity", "MESSAGE, /topic/activity", "SEND, /user/queue/snapshot"})
  void notEvenTheAdminCanPublish(String command, String destination) {
    assertThat(
            StompClient.asAdmin(NOTIFICATIONS)
                .write(command, "destination:" + destination)
                .awaitRefusal())
        .startsWith("ERROR");
  }

  @Test
  void aClientThatComesBackGetsWhatItHasMissed() {
    String id = ORDERS.decide(order(address())).path("id").asString();

    await()
        .untilAsserted(() -> {
          try (var client =
              StompClient.asAdmin(NOTIFICATIONS).subscribe(SNAPSHOT).send("/app/activity")) {
            assertThat(
                    await()
                        .until(() -> client.received(SNAPSHOT), all -> !all.isEmpty())
                        .get(0)
                        .findValuesAsString("orderId"))
                .contains(id);
          }
        });
  }

  @Test
  void aClientThatStopsReadingIsDroppedAndTheOthersGoOn() {
    await().until(() -> clients() == 0);
    try (var sound = StompClient.asAdmin(SECOND_NOTIFICATIONS).subscribe(ACTIVITY);
        var stuck =
            StompClient.asAdmin(SECOND_NOTIFICATIONS).subscribe(SNAPSHOT).subscribe(ACTIVITY)) {
      assertThat(clients()).isEqualTo(2);

      stuck.stopReading();

      // Snapshots fill the buffers on the way. At ten a second they stay within the limit on
      // frames.
      await()
          .pollInterval(Duration.ofMillis(100))
          .ignoreExceptions()
          .until(() -> clients() == 1 || stuck.send("/app/activity") == null);
      int seen = sound.received(ACTIVITY).size();
      await().until(() -> sound.received(ACTIVITY).size() > seen);
    }
  }

  @Test
  void aFrameMayHaveTwoKibibytesAndNoMore() {
    try (var client = StompClient.asAdmin(NOTIFICATIONS).subscribe(SNAPSHOT)) {
      client.write("SEND", "destination:/app/activity", "padding:" + "x".repeat(1900));
      await().until(() -> !client.received(SNAPSHOT).isEmpty());

      client.write("SEND", "destination:/app/activity", "padding:" + "x".repeat(2100));

      client.awaitRefusal();
      assertThat(client.received(SNAPSHOT)).hasSize(1);
    }
  }

  private static int clients() {
    return (int)
        Double.parseDouble(
            SECOND_NOTIFICATIONS
                .api()
                .get("/actuator/prometheus")
                .text()
                .replaceFirst("(?s).*\nwarren_live_clients (\\S+).*", "$1"));
  }
}
