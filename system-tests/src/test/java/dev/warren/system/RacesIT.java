package dev.warren.system;

import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Samples.order;
import static dev.warren.system.harness.Samples.race;
import static dev.warren.system.harness.Samples.unique;
import static dev.warren.system.harness.Shop.ORDERS;
import static dev.warren.system.harness.Shop.SANDBOX;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Http;
import dev.warren.launcher.Service;
import dev.warren.system.harness.Inbox;
import dev.warren.system.harness.Instance;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/** Two instances of order-service share the load, so that the races reach the database. */
class RacesIT {
  private static Instance second;

  @BeforeAll
  static void startSecondInstance() {
    second =
        SANDBOX
            .launch(Service.ORDER, Map.of("CONSUMER_COUNT", "3", "CONSUMER_PREFETCH", "5"))
            .awaitReady();
  }

  @AfterAll
  static void stopSecondInstance() {
    second.process().close();
  }

  private static Instance either(int number) {
    return number % 2 == 0 ? ORDERS : second;
  }

  @Test
  void twentyRacingRetriesMakeOneOrder() {
    String email = address();
    String key = unique();
    String body = order(email).put("reference", key).toString();

    List<String> ids =
        race(
            20,
            number ->
                either(number)
                    .api()
                    .with("Idempotency-Key", number % 3 == 0 ? '"' + key + '"' : key)
                    .post("/api/v1/orders", body)
                    .expect(202)
                    .json()
                    .path("id")
                    .asString());

    assertThat(Set.copyOf(ids)).hasSize(1);
    assertThat(ORDERS.list("/api/v1/orders?email=" + email)).hasSize(1);
    Inbox.awaitOnly(email);
    var otherContent =
        ORDERS.api().with("Idempotency-Key", key).post("/api/v1/orders", order(email).toString());
    assertThat(otherContent.expect(422).json().at("/errors/0/field").asString())
        .isEqualTo("Idempotency-Key");
  }

  @Test
  void ofTwentyOrdersWithOneReferenceOneWinsAndTheRestAreToldWhich() {
    String body = order(address()).put("reference", unique()).toString();

    List<Http.Answer> answers =
        race(20, number -> either(number).api().post("/api/v1/orders", body));

    List<Http.Answer> accepted = answers.stream().filter(answer -> answer.status() == 202).toList();
    assertThat(accepted).hasSize(1);
    assertThat(answers)
        .filteredOn(answer -> answer.status() == 409)
        .hasSize(19)
        .allMatch(answer -> answer.json().get("orderId").equals(accepted.get(0).json().get("id")));
  }

  @Test
  void threeHundredRacingOrdersNeverOversell() {
    String email = address();
    String scarce = unique();
    String plenty = unique();
    ORDERS.setStock(scarce, 100);
    ORDERS.setStock(plenty, 1000);

    race(
        300,
        number -> {
          // In both orders of lines, and beside stock uploads: either could deadlock.
          ObjectNode order = order(email, scarce, 1);
          order.withArray("lines").insert(number / 2 % 2, order(email, plenty, 2).at("/lines/0"));
          if (number % 25 == 0) {
            either(number)
                .api()
                .put(
                    "/api/v1/stock",
                    "[{\"sku\": \"%s\", \"onHand\": 1000}, {\"sku\": \"%s\", \"onHand\": 100}]"
                        .formatted(plenty, scarce))
                .expect(200);
          }
          return either(number).place(order);
        });

    await().untilAsserted(() -> assertThat(Inbox.of(email)).hasSize(300));
    assertThat(ORDERS.list("/api/v1/orders?limit=1000&status=CONFIRMED&email=" + email))
        .hasSize(100);
    assertThat(ORDERS.list("/api/v1/orders?limit=1000&status=REJECTED&email=" + email))
        .hasSize(200);
    assertThat(ORDERS.stockOf(scarce)).isEqualTo("100 100 0");
    assertThat(ORDERS.stockOf(plenty)).isEqualTo("1000 200 800");
    assertThat(Inbox.subjectsOf(email)).doesNotHaveDuplicates();
  }

  @Test
  void aWaitingCallerHearsOfADecisionFromAnyInstance() {
    assertThat(
            race(20, number -> either(number).decide(order(address())).path("status").asString()))
        .containsOnly("CONFIRMED");
  }
}
