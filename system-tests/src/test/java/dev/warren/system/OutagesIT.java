package dev.warren.system;

import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Samples.order;
import static dev.warren.system.harness.Samples.race;
import static dev.warren.system.harness.Samples.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Child;
import dev.warren.launcher.Http;
import dev.warren.launcher.Service;
import dev.warren.system.harness.Inbox;
import dev.warren.system.harness.Instance;
import dev.warren.system.harness.PlacedOrder;
import dev.warren.system.harness.Queues;
import dev.warren.system.harness.Sandbox;
import dev.warren.system.harness.Servers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/** Whatever is away, each accepted order is reserved once and mailed once. */
class OutagesIT {
  private static final String EARLY_CUSTOMER = address();

  @AutoClose private static final Sandbox sandbox = new Sandbox("outages");
  private static Instance orders;
  private static Instance notifications;

  private final String email = address();
  private final String sku = unique();

  @BeforeAll
  static void takeOrdersBeforeNotificationServiceHasEverRun() {
    orders = sandbox.launch(Service.ORDER, Map.of()).awaitReady();
    race(10, _ -> orders.decide(order(EARLY_CUSTOMER)));
    await().until(() -> sandbox.count(Service.ORDER, "runtime.outbox") == 0);
    assertThat(Inbox.of(EARLY_CUSTOMER)).isEmpty();
    notifications = sandbox.launch(Service.NOTIFICATION, Map.of()).awaitReady();
  }

  @BeforeEach
  void trackSku() {
    await().ignoreExceptions().untilAsserted(() -> orders.setStock(sku, 10_000));
  }

  @Test
  void ordersAcceptedBeforeNotificationServiceFirstStartsAreMailed() {
    await()
        .untilAsserted(
            () -> assertThat(Inbox.subjectsOf(EARLY_CUSTOMER)).hasSize(10).doesNotHaveDuplicates());
  }

  @Test
  void ordersAcceptedWhileTheBrokerIsStoppedAreMailedAfterwards() {
    Servers.shared().stopBroker();
    try {
      race(30, _ -> orders.place(order(email, sku, 1)));
      var waited =
          orders
              .api()
              .with("Prefer", "wait=1")
              .post("/api/v1/orders", order(email, sku, 1).toString());

      assertThat(waited.expect(202).json().path("status").asString()).isEqualTo("PLACED");
      assertThat(orders.admin().get("/api/v1/admin/outbox").json().at("/backlog/waiting").asInt())
          .isGreaterThanOrEqualTo(62);
      orders.anonymous().get("/actuator/health/readiness").expect(200);
      assertThat(Inbox.of(email)).isEmpty();
      new PlacedOrder(orders, waited.json().path("id").asString())
          .awaitBlockedBy("BROKER_UNREACHABLE");
    } finally {
      Servers.shared().startBroker();
    }

    assertEachTookEffectOnce(31);
  }

  @Test
  void veryLargeOrdersAreDecidedTogetherAndListedInShortPages() {
    ObjectNode large = order(email, sku, 1).put("hold", true);
    ObjectNode line = large.withObject("/lines/0").put("name", "n".repeat(500));
    IntStream.range(1, 3000).forEach(_ -> large.withArray("lines").add(line));
    List<String> commands =
        race(
            6,
            _ ->
                Queues.message(
                    "order.process",
                    unique(),
                    "{\"orderId\": " + orders.place(large).get("id") + "}"));
    sandbox
        .database(Service.ORDER)
        .sql("update orders set status = 'PLACED' where email_key = ?")
        .param(email)
        .update();

    sandbox.queues().publish("warren.commands", "order.process", commands);

    await()
        .until(() ->
            sandbox.count(
                    Service.NOTIFICATION,
                    "notification where status = 'SENT' and recipient = '" + email + "'")
                == 6);
    assertThat(orders.list("/api/v1/stock?sku=" + sku).get(0).path("reserved").asInt())
        .isEqualTo(9000);
    assertThat(orders.list("/api/v1/orders?email=" + email)).hasSize(3);
  }

  @Test
  void aDatabaseOutageUnderLoadIsAnswered503AndLosesNothing() {
    CompletableFuture<Void> load = placeWithRetries(400);
    await().pollInterval(Duration.ofMillis(20)).until(() -> !Inbox.of(email).isEmpty());

    sandbox.withoutDatabase(
        Service.NOTIFICATION,
        () ->
            sandbox.withoutDatabase(
                Service.ORDER,
                () -> {
                  var refusal = orders.api().post("/api/v1/orders", order(address()).toString());
                  assertThat(refusal.expect(503).header("Retry-After")).isNotEmpty();
                  orders.api().post("/api/v1/orders", "{").expect(400);
                  orders.api().get("/api/v1/orders").expect(503);
                  await().until(() -> sandbox.queues().consumers("order-service.process") == 0);
                }));

    load.join();
    assertEachTookEffectOnce(400);
  }

  @Test
  void aRestartUnderLoadLosesAndRepeatsNothing() {
    CompletableFuture<Void> load = placeWithRetries(400);
    await().pollInterval(Duration.ofMillis(20)).until(() -> !Inbox.of(email).isEmpty());

    notifications.process().close();
    orders.process().kill();
    assertThat(Inbox.of(email)).hasSizeLessThan(400);
    Stream.of(orders, notifications)
        .map(each -> each.process().start())
        .toList()
        .forEach(Child::awaitReady);

    load.join();
    assertEachTookEffectOnce(400);
  }

  /** Twenty clients that send each order again, under its key, until it is accepted. */
  private CompletableFuture<Void> placeWithRetries(int count) {
    String body = order(email, sku, 1).toString();
    return CompletableFuture.runAsync(() ->
        race(
            20,
            client -> {
              for (int i = 0; i < count / 20; i++) {
                Http keyed = orders.api().with("Idempotency-Key", unique());
                await()
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(500))
                    .ignoreExceptions()
                    .until(() -> keyed.post("/api/v1/orders", body).status() == 202);
              }
              return client;
            }));
  }

  private void assertEachTookEffectOnce(int count) {
    String sent = "notification where status = 'SENT' and recipient = '" + email + "'";
    await().until(() -> sandbox.count(Service.NOTIFICATION, sent) >= count);
    assertThat(Inbox.subjectsOf(email)).hasSize(count).doesNotHaveDuplicates();
    assertThat(orders.list("/api/v1/stock?sku=" + sku).get(0).path("reserved").asInt())
        .isEqualTo(count);
    assertThat(sandbox.queues().ready("order-service.dlq")).isZero();
    assertThat(sandbox.queues().ready("notification-service.dlq")).isZero();
  }
}
