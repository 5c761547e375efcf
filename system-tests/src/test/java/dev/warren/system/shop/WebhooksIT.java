package dev.warren.system.shop;

import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Samples.order;
import static dev.warren.system.harness.Samples.unique;
import static dev.warren.system.harness.Shop.NOTIFICATIONS;
import static dev.warren.system.harness.Shop.ORDERS;
import static dev.warren.system.harness.Shop.SANDBOX;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import dev.warren.launcher.Http;
import dev.warren.system.harness.Endpoint;
import dev.warren.system.harness.PlacedOrder;
import dev.warren.system.harness.Queues;
import dev.warren.system.harness.Samples;
import java.io.IOException;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class WebhooksIT {
  private static final String WEBHOOKS = "/api/v1/admin/webhooks";
  private static final String NAME = "Zoë 🐇 D’Arcy";

  private final Http admin = NOTIFICATIONS.admin();
  @AutoClose private final Endpoint endpoint = new Endpoint();
  @AutoClose private final Endpoint other = new Endpoint();

  WebhooksIT() throws IOException {}

  @AfterEach
  void unsubscribeAll() {
    NOTIFICATIONS.deleteWebhooks();
  }

  @Test
  void aDeliveryWithEmojiVerifiesAndIsRetriedUnderOneIdUntilItIsTaken() throws Exception {
    JsonNode webhook = subscribe(endpoint.url(), "#.corrected");
    String queue = SANDBOX.queues().subscribe("warren.events", "order.corrected");
    endpoint.script((_, earlier) -> earlier == 0 ? 500 : 202);

    correctAnOrder();

    JsonNode delivery = awaitDeliveries(webhook, "DELIVERED", 1).get(0);
    assertThat(statusesOf(delivery)).containsExactly(500, 202);
    assertThat(delivery.has("nextAttemptAt")).isFalse();
    Queues.Received event = SANDBOX.queues().take(queue, 1).get(0);
    assertThat(endpoint.calls()).hasSize(2);
    for (Endpoint.Call call : endpoint.calls()) {
      verify(call, webhook);
      assertThat(call.header("webhook-signature")).isEqualTo(signatureOfTheRawBytes(call, webhook));
      assertThat(call.id()).isEqualTo(event.json().path("id").asString());
      assertThat(call.text()).isEqualTo(event.body());
      assertThat(
              JsonMapper.shared().readTree(call.body()).at("/data/order/customer/name").asString())
          .isEqualTo(NAME);
    }
    assertThat(admin.get(WEBHOOKS).text() + NOTIFICATIONS.process().output())
        .doesNotContain("whsec_");
  }

  @Test
  void eachWebhookGetsWhatItsPatternsMatchOnce() {
    JsonNode all = subscribe(endpoint.url(), "order.corrected", "*.corrected", "#.refunded");
    JsonNode refunds = subscribe(other.url(), "order.refunded");
    String queue = SANDBOX.queues().subscribe("warren.events", "order.corrected");

    PlacedOrder order = correctAnOrder();
    SANDBOX
        .queues()
        .publish(
            "warren.events",
            "order.corrected",
            List.of(SANDBOX.queues().take(queue, 1).get(0).body()));
    order.pay("t1", "refunded", "1.00").expect(200);

    assertThat(awaitDeliveries(all, "DELIVERED", 2))
        .map(each -> each.path("type").asString())
        .containsExactlyInAnyOrder("order.corrected", "order.refunded");
    awaitDeliveries(refunds, "DELIVERED", 1);
    assertThat(endpoint.calls()).hasSize(2);
    assertThat(other.calls()).hasSize(1);
  }

  @Test
  void whatWasGivenUpOnCanBeDeliveredAgain() {
    JsonNode webhook = subscribe(endpoint.url(), "order.corrected");
    endpoint.script((_, _) -> 500);
    correctAnOrder();
    JsonNode failed = awaitDeliveries(webhook, "FAILED", 1).get(0);
    assertThat(statusesOf(failed)).containsExactly(500, 500, 500);
    endpoint.script((_, _) -> 200);

    assertThat(
            admin
                .post(pathOf(webhook) + "/redeliver-failed", "")
                .expect(202)
                .json()
                .path("queued")
                .asInt())
        .isOne();
    awaitDeliveries(webhook, "DELIVERED", 1);
    admin
        .post(pathOf(webhook) + "/deliveries/" + failed.path("id").asString() + "/redeliver", "")
        .expect(202);

    assertThat(endpoint.awaitCalls(5))
        .map(Endpoint.Call::id)
        .containsOnly(failed.path("id").asString());
  }

  @Test
  void retryAfterHoldsBackTheRetryAndEverythingElseForThatEndpoint() {
    JsonNode webhook = subscribe(endpoint.url(), "order.corrected");
    JsonNode witness = subscribe(other.url(), "order.corrected");
    endpoint.script((exchange, _) -> {
      exchange.getResponseHeaders().add("Retry-After", "3600");
      return 429;
    });
    correctAnOrder();
    JsonNode first =
        await()
            .until(
                () -> awaitDeliveries(webhook, "PENDING", 1).get(0),
                each -> !statusesOf(each).isEmpty());

    correctAnOrder();
    awaitDeliveries(witness, "DELIVERED", 2);

    assertThat(Instant.parse(first.path("nextAttemptAt").asString()))
        .isAfter(endpoint.calls().get(0).at().plusSeconds(3599));
    assertThat(admin.get(pathOf(webhook)).json().has("pausedUntil")).isTrue();
    assertThat(endpoint.calls()).hasSize(1);

    endpoint.script((_, _) -> 200);
    admin.post(pathOf(webhook) + "/redeliver-failed", "").expect(202);
    awaitDeliveries(webhook, "DELIVERED", 2);
  }

  @Test
  void goneDisablesUntilItIsEnabledAgain() {
    JsonNode webhook = subscribe(endpoint.url(), "order.corrected");
    endpoint.script((_, _) -> 410);
    correctAnOrder();

    assertThat(statusesOf(awaitDeliveries(webhook, "FAILED", 1).get(0))).containsExactly(410);
    assertThat(admin.get(pathOf(webhook)).json().path("disabledBecause").asString())
        .contains("410");
    admin.post(pathOf(webhook) + "/redeliver-failed", "").expect(409);

    admin
        .patch(pathOf(webhook), "{\"enabled\": true, \"url\": \"%s\"}".formatted(other.url()))
        .expect(200);
    admin.post(pathOf(webhook) + "/redeliver-failed", "").expect(202);
    awaitDeliveries(webhook, "DELIVERED", 1);
    assertThat(endpoint.calls()).hasSize(1);
  }

  @Test
  void theOldSecretWorksForTheOverlapOnly() throws Exception {
    JsonNode first = subscribe(endpoint.url(), "order.corrected");
    JsonNode second = admin.post(pathOf(first) + "/rotate-secret", "").expect(200).json();
    correctAnOrder();
    verify(endpoint.awaitCalls(1).get(0), first);
    verify(endpoint.calls().get(0), second);

    JsonNode third =
        admin.post(pathOf(first) + "/rotate-secret?overlapHours=0", "").expect(200).json();
    correctAnOrder();

    Endpoint.Call call = endpoint.awaitCalls(2).get(1);
    verify(call, third);
    assertThatThrownBy(() -> verify(call, second)).isInstanceOf(WebhookVerificationException.class);
  }

  @Test
  void anEndpointThatNeverAnswersDelaysNoOther() {
    JsonNode stuck = subscribe(endpoint.url(), "order.corrected");
    JsonNode sound = subscribe(other.url(), "order.corrected");
    var released = new CountDownLatch(1);
    endpoint.script((_, _) -> {
      released.await();
      return 200;
    });

    SANDBOX
        .queues()
        .publish(
            "warren.events",
            "order.corrected",
            Stream.generate(() ->
                    Queues.message(
                        "order.corrected", unique(), Samples.event(UUID.randomUUID(), address())))
                .limit(100)
                .toList());

    awaitDeliveries(sound, "DELIVERED", 100);
    awaitDeliveries(stuck, "PENDING", 100);
    released.countDown();
    awaitDeliveries(stuck, "DELIVERED", 100);
  }

  @Test
  void aRedirectIsNotFollowed() {
    JsonNode webhook = subscribe(endpoint.url(), "order.corrected");
    endpoint.script((exchange, _) -> {
      exchange.getResponseHeaders().add("Location", other.url());
      return 307;
    });

    correctAnOrder();

    assertThat(statusesOf(awaitDeliveries(webhook, "FAILED", 1).get(0))).containsOnly(307);
    assertThat(other.calls()).isEmpty();
  }

  @Test
  void loopbackIsRefusedUnderEveryNameThatIsNotListed() {
    List<JsonNode> webhooks =
        Stream.of("127.0.0.1", "[::ffff:7f00:1]")
            .map(host -> subscribe(endpoint.url().replace("localhost", host), "order.corrected"))
            .toList();

    correctAnOrder();

    for (JsonNode webhook : webhooks) {
      assertThat(awaitDeliveries(webhook, "FAILED", 1).get(0).at("/attempts/0/reply").asString())
          .contains("WEBHOOK_ALLOWED_HOSTS");
    }
    assertThat(endpoint.calls()).isEmpty();
  }

  @Test
  void aSubscriptionThatCouldNeverWorkIsRefused() {
    admin.post(WEBHOOKS, request(endpoint.url(), "orders.#")).expect(422);
    admin.post(WEBHOOKS, request(endpoint.url())).expect(400);
    admin.post(WEBHOOKS, request(endpoint.url(), (String) null)).expect(400);
    admin.post(WEBHOOKS, request(endpoint.url().replace("http:", "ftp:"), "#")).expect(400);
    admin.post(WEBHOOKS, request(endpoint.url().replace("//", "//user:word@"), "#")).expect(400);
    NOTIFICATIONS.api().post(WEBHOOKS, request(endpoint.url(), "#")).expect(403);
    admin.post(WEBHOOKS, request("http://localhost:99999/", "#")).expect(400);
    admin.post(WEBHOOKS, request("http:///hook", "#")).expect(400);
    assertThat(admin.get(WEBHOOKS).json().path("items")).isEmpty();
  }

  private JsonNode subscribe(String url, String... patterns) {
    return admin.post(WEBHOOKS, request(url, patterns)).expect(201).json();
  }

  private static String request(String url, String... patterns) {
    return JsonMapper.shared().writeValueAsString(Map.of("url", url, "events", patterns));
  }

  private static PlacedOrder correctAnOrder() {
    var order = PlacedOrder.decided(ORDERS, order(address()));
    order.correct("{'customer': {'name': '" + NAME + "'}}").expect(200);
    return order;
  }

  private List<JsonNode> awaitDeliveries(JsonNode webhook, String status, int count) {
    return await()
        .until(
            () ->
                admin
                    .get(pathOf(webhook) + "/deliveries?limit=1000&status=" + status)
                    .expect(200)
                    .json()
                    .path("items")
                    .valueStream()
                    .toList(),
            found -> found.size() == count);
  }

  private static List<Integer> statusesOf(JsonNode delivery) {
    return delivery
        .path("attempts")
        .valueStream()
        .map(attempt -> attempt.path("status").asInt(0))
        .toList();
  }

  private static String pathOf(JsonNode webhook) {
    return WEBHOOKS + "/" + webhook.path("id").asString();
  }

  private static void verify(Endpoint.Call call, JsonNode webhook) throws Exception {
    new Webhook(webhook.path("secret").asString()).verify(call.text(), call.headers());
  }

  /** Warren signs with the library that verifies, so a fault in it would cancel out. */
  private static String signatureOfTheRawBytes(Endpoint.Call call, JsonNode webhook)
      throws Exception {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(
        new SecretKeySpec(
            Base64.getDecoder().decode(webhook.path("secret").asString().replace("whsec_", "")),
            "HmacSHA256"));
    mac.update((call.id() + "." + call.header("webhook-timestamp") + ".").getBytes(UTF_8));
    return "v1," + Base64.getEncoder().encodeToString(mac.doFinal(call.body()));
  }
}
