package dev.warren.system.shop;

import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Samples.order;
import static dev.warren.system.harness.Samples.race;
import static dev.warren.system.harness.Shop.ORDERS;
import static dev.warren.system.harness.Shop.SANDBOX;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Http;
import dev.warren.launcher.Service;
import dev.warren.system.harness.Instance;
import dev.warren.system.harness.PlacedOrder;
import dev.warren.system.harness.Queues;
import dev.warren.system.harness.Samples;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Random reports and stock counts, each sent twice and in no order, through two instances. */
class RandomLifeIT {
  private static final int ORDER_COUNT = 40;
  private static final int ON_HAND = 70;
  private static final int THREADS = 16;

  private static Instance second;

  private final String email = address();
  private final List<String> skus = Stream.generate(Samples::unique).limit(3).toList();
  private final Map<String, BigDecimal> reported = new HashMap<>();
  private final Instant counted = Instant.now();

  @BeforeAll
  static void startSecondInstance() {
    second = SANDBOX.launch(Service.ORDER, Map.of("CONSUMER_PREFETCH", "5")).awaitReady();
  }

  @AfterAll
  static void stopSecondInstance() {
    second.process().close();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 20_270_104, 536_365})
  void inARaceStockAndMoneyBalanceAndNoCallerSeesAFailure(long seed) {
    var random = new Random(seed);
    String events = SANDBOX.queues().subscribe("warren.events", "order.#");
    uploadTheFirstCount(ORDERS, skus).expect(200);
    var abandoned =
        PlacedOrder.decided(
            ORDERS,
            order(email, skus.get(0), 3)
                .put("paymentTerms", "upfront")
                .put("payBy", Instant.now().plusSeconds(1).toString()));
    var calls = new ArrayList<Function<Instance, Http.Answer>>();
    for (int number = 0; number < ORDER_COUNT; number++) {
      JsonNode placed = ORDERS.place(randomOrder(random));
      String id = placed.path("id").asString();
      for (int step = 0; step < 8; step++) {
        Function<Instance, Http.Answer> call = randomCall(random, id, "r" + step);
        calls.addAll(List.of(call, call));
      }
      // A rejected upfront order that is tried again would get half an hour to pay.
      if (!placed.has("payBy")) {
        calls.add(service -> service.api().post("/api/v1/order/process/" + id, ""));
      }
    }
    Collections.shuffle(calls, random);
    var waiting = new ConcurrentLinkedQueue<>(calls);

    var _ = race(THREADS, thread -> work(thread % 2 == 0 ? ORDERS : second, waiting));

    List<JsonNode> orders =
        await()
            .until(
                this::orders,
                all -> all.stream().noneMatch(order -> is(order, "PLACED|AWAITING_PAYMENT")));
    skus.forEach(sku -> assertThat(ORDERS.stockOf(sku)).doesNotContain("-"));
    assertThat(abandoned.read().at("/reason/code").asString()).isEqualTo("NOT_PAID");
    assertThat(orders).anyMatch(order -> !order.path("shipments").isEmpty());
    skus.forEach(sku -> assertStockBalances(sku, orders, ON_HAND - shippedOf(sku, orders)));
    orders.forEach(this::assertMoneyBalances);
    assertEachStepWasToldOnce(events, orders);
    assertThat(ORDERS.process().output() + second.process().output()).doesNotContain("deadlock");
  }

  /** The warehouse counts now and then, and its files arrive at any later time. */
  @ParameterizedTest
  @ValueSource(longs = {7, 85_123})
  void oneAtATimeTheBooksBalanceAfterEveryStep(long seed) {
    var random = new Random(seed);
    uploadTheFirstCount(ORDERS, skus).expect(200);
    var newest = new HashMap<String, Count>();
    skus.forEach(sku -> newest.put(sku, new Count(sku, counted, ON_HAND, 0)));
    var onTheirWay = new ArrayList<Count>();
    var reports = new ArrayList<Function<Instance, Http.Answer>>();
    for (int step = 0; step < 250; step++) {
      Instance service = step % 2 == 0 ? ORDERS : second;
      int kind = step % 10 == 0 ? -1 : random.nextInt(10);
      if (kind < 0) {
        String id = service.decide(randomOrder(random)).path("id").asString();
        IntStream.range(0, 4)
            .mapToObj(each -> randomCall(random, id, "r" + each))
            .forEach(call -> reports.addAll(List.of(call, call)));
      } else if (kind == 0 || onTheirWay.isEmpty()) {
        String sku = skus.get(random.nextInt(skus.size()));
        onTheirWay.add(
            new Count(sku, SANDBOX.now(), random.nextInt(ON_HAND), shippedOf(sku, orders())));
      } else if (kind < 3) {
        Count count = onTheirWay.get(random.nextInt(onTheirWay.size()));
        service
            .api()
            .put(
                "/api/v1/stock?asOf=" + count.at(),
                "[{\"sku\": \"%s\", \"onHand\": %d}]".formatted(count.sku(), count.found()))
            .expect(200);
        newest.merge(
            count.sku(), count, (held, sent) -> sent.at().isBefore(held.at()) ? held : sent);
      } else if (!reports.isEmpty()) {
        assertThat(reports.remove(random.nextInt(reports.size())).apply(service).status())
            .isIn(200, 409, 422);
      }
      // An order may expire between the two readings.
      await()
          .pollDelay(Duration.ZERO)
          .untilAsserted(() -> {
            List<JsonNode> orders = orders();
            newest.forEach((sku, count) ->
                assertStockBalances(
                    sku,
                    orders,
                    Math.max(0, count.found() - (shippedOf(sku, orders) - count.shippedBefore()))));
          });
    }
    reports.forEach(call -> assertThat(call.apply(ORDERS).status()).isIn(200, 409, 422));
    orders().forEach(this::assertMoneyBalances);
    assertThat(skus).anyMatch(sku -> shippedOf(sku, orders()) > 0);
  }

  private int work(Instance service, Queue<Function<Instance, Http.Answer>> waiting) {
    int made = 0;
    for (Function<Instance, Http.Answer> call; (call = waiting.poll()) != null; made++) {
      Http.Answer answer = call.apply(service);
      assertThat(answer.status()).as(answer.text()).isIn(200, 409, 422);
      assertThat(
              service
                  .list("/api/v1/stock?sku=" + skus.get(made % skus.size()))
                  .get(0)
                  .path("available")
                  .asLong())
          .isNotNegative();
    }
    return made;
  }

  private ObjectNode randomOrder(Random random) {
    ObjectNode order = order(email).put("hold", random.nextInt(3) == 0);
    if (random.nextInt(3) == 0) {
      order
          .put("paymentTerms", "upfront")
          .put("payBy", Instant.now().plusMillis(random.nextInt(3000)).toString())
          .put("hold", false);
    }
    var lines = order.putArray("lines");
    for (int line = random.nextInt(3); line >= 0; line--) {
      lines.add(
          order(email, skus.get(random.nextInt(skus.size())), 1 + random.nextInt(6))
              .at("/lines/0"));
    }
    return order;
  }

  private Function<Instance, Http.Answer> randomCall(Random random, String id, String name) {
    int kind = random.nextInt(20);
    if (kind < 8) {
      String outcome = List.of("captured", "captured", "refunded", "failed").get(kind % 4);
      var amount = BigDecimal.valueOf(1 + random.nextInt(2500), 2);
      reported.merge(id + outcome, amount, BigDecimal::add);
      return service ->
          new PlacedOrder(service, id).pay(name, outcome, amount.toString()).expect(200);
    }
    if (kind < 15) {
      int line = 1 + random.nextInt(2);
      int quantity = 1 + random.nextInt(3);
      return service -> new PlacedOrder(service, id).ship(name, line, quantity);
    }
    var shuffled = new ArrayList<>(skus);
    Collections.shuffle(shuffled, random);
    return switch (kind) {
      case 15 -> service -> new PlacedOrder(service, id).ship(name);
      case 16 -> service -> new PlacedOrder(service, id).cancel();
      default -> service -> uploadTheFirstCount(service, shuffled).expect(200);
    };
  }

  /** Whenever it comes, it must leave on hand the count less all that has shipped. */
  private Http.Answer uploadTheFirstCount(Instance service, List<String> rows) {
    return service
        .api()
        .with("Content-Type", "text/csv")
        .put(
            "/api/v1/stock?asOf=" + counted,
            rows.stream()
                .map(sku -> sku + "," + ON_HAND)
                .collect(Collectors.joining("\n", "sku,onHand\n", "")));
  }

  private static void assertStockBalances(String sku, List<JsonNode> orders, int onHand) {
    List<JsonNode> holding =
        orders.stream()
            .filter(order -> is(order, "AWAITING_PAYMENT|CONFIRMED|PARTLY_SHIPPED|SHIPPED"))
            .toList();
    int reserved =
        holding.stream()
                .flatMap(order -> order.path("lines").valueStream())
                .filter(line -> line.path("sku").asString().equals(sku))
                .mapToInt(line -> line.path("quantity").asInt())
                .sum()
            - shippedOf(sku, holding);
    assertThat(ORDERS.stockOf(sku)).isEqualTo("%d %d %d", onHand, reserved, onHand - reserved);
  }

  private static int shippedOf(String sku, List<JsonNode> orders) {
    int shipped = 0;
    for (JsonNode order : orders) {
      for (JsonNode parts : order.path("shipments").findValues("lines")) {
        for (JsonNode part : parts) {
          JsonNode line = order.path("lines").get(part.path("line").asInt() - 1);
          shipped += line.path("sku").asString().equals(sku) ? part.path("quantity").asInt() : 0;
        }
      }
    }
    return shipped;
  }

  private List<JsonNode> orders() {
    return ORDERS.list("/api/v1/orders?limit=1000&email=" + email);
  }

  private void assertMoneyBalances(JsonNode order) {
    String id = order.path("id").asString();
    BigDecimal paid = reported.getOrDefault(id + "captured", BigDecimal.ZERO);
    BigDecimal refunded = reported.getOrDefault(id + "refunded", BigDecimal.ZERO);
    assertThat(order.path("amountPaid").asDecimal()).isEqualByComparingTo(paid);
    assertThat(order.path("amountRefunded").asDecimal()).isEqualByComparingTo(refunded);
    assertThat(order.path("refundDue").asDecimal())
        .isEqualByComparingTo(
            paid.subtract(refunded)
                .subtract(order.path("amountOwed").asDecimal())
                .max(BigDecimal.ZERO));
  }

  private void assertEachStepWasToldOnce(String queue, List<JsonNode> orders) {
    await().until(() -> SANDBOX.count(Service.ORDER, "runtime.outbox") == 0);
    List<JsonNode> events =
        SANDBOX.queues().drain(queue).stream().map(Queues.Received::json).distinct().toList();
    SANDBOX.queues().delete(queue);
    for (JsonNode order : orders) {
      List<String> types =
          events.stream()
              .filter(event -> event.at("/data/orderId").equals(order.path("id")))
              .map(event -> event.path("type").asString())
              .toList();
      assertThat(Collections.frequency(types, "order.shipped"))
          .isEqualTo(order.path("shipments").size());
      assertThat(Collections.frequency(types, "order.cancelled"))
          .isEqualTo(is(order, "CANCELLED") ? 1 : 0);
      assertThat(Collections.frequency(types, "order.confirmed")).isLessThan(2);
    }
  }

  private static boolean is(JsonNode order, String statuses) {
    return order.path("status").asString().matches(statuses);
  }

  private record Count(String sku, Instant at, int found, int shippedBefore) {}
}
