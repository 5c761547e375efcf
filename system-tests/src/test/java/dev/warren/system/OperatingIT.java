package dev.warren.system;

import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Samples.json;
import static dev.warren.system.harness.Samples.order;
import static dev.warren.system.harness.Samples.unique;
import static dev.warren.system.harness.Shop.NOTIFICATIONS;
import static dev.warren.system.harness.Shop.OLD_READ_KEY;
import static dev.warren.system.harness.Shop.ORDERS;
import static dev.warren.system.harness.Shop.PASSWORDS;
import static dev.warren.system.harness.Shop.READ_KEY;
import static dev.warren.system.harness.Shop.SANDBOX;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Http;
import dev.warren.launcher.Secrets;
import dev.warren.launcher.Service;
import dev.warren.system.harness.Inbox;
import dev.warren.system.harness.Instance;
import dev.warren.system.harness.Servers;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class OperatingIT {
  static Stream<Instance> services() {
    return Stream.of(ORDERS, NOTIFICATIONS, PASSWORDS);
  }

  @ParameterizedTest(name = "[{index}]")
  @MethodSource("services")
  void healthAndTheApiPagesAreOpenAndTheRestNeedsAKey(Instance service) {
    Http anyone = service.anonymous();
    for (String open :
        List.of(
            "/actuator/health/liveness",
            "/actuator/health/readiness",
            "/v3/api-docs",
            "/swagger-ui/index.html")) {
      anyone.get(open).expect(200);
    }
    assertThat(anyone.get("/swagger-ui.html").expect(302).header("Location"))
        .endsWith("/swagger-ui/index.html");
    assertThat(anyone.get("/actuator/health").text()).doesNotContain("details");

    for (Http stranger : List.of(anyone, anyone.withKey("wrong"), anyone.withKey(""))) {
      for (String closed :
          List.of("/actuator/prometheus", "/api/v1/orders", "/api/v1/admin/executor")) {
        var refusal = stranger.get(closed).expect(401);
        assertThat(refusal.header("Content-Type")).isEqualTo("application/problem+json");
        assertThat(refusal.header("WWW-Authenticate")).isEqualTo("Bearer");
      }
    }
  }

  @Test
  void eachKeyOpensOnlyItsCalls() {
    String order = order(address()).toString();
    for (String key : List.of(READ_KEY, OLD_READ_KEY)) {
      Http reader = ORDERS.anonymous().withKey(key);
      reader.get("/api/v1/orders?limit=1").expect(200);
      NOTIFICATIONS.anonymous().withKey(key).get("/api/v1/notifications").expect(200);
      reader.post("/api/v1/orders", order).expect(403);
      reader.post("/api/v1/order/process/" + UUID.randomUUID(), "").expect(403);
      reader.get("/api/v1/stock").expect(403);
    }
    ORDERS.api().get("/api/v1/admin/outbox").expect(403);
    ORDERS.admin().get("/api/v1/admin/outbox").expect(200);
    ORDERS.admin().post("/api/v1/orders", order).expect(202);
  }

  @Test
  void theExecutorTakesItsSettingsAndAServicesOwnWin() {
    JsonNode own = PASSWORDS.admin().get("/api/v1/admin/executor").expect(200).json();

    assertThat(own.properties())
        .containsAll(
            json("""
            {'corePoolSize': 3, 'maxPoolSize': 5, 'queueCapacity': 7, 'threadNamePrefix': 'own-',
             'allowCoreThreadTimeout': true, 'keepAliveSeconds': 9,
             'rejectedExecutionHandler': 'DISCARD_OLDEST', 'waitForTasksToCompleteOnShutdown': false,
             'awaitTerminationSeconds': 11}
            """)
                .properties());
    assertThat(ORDERS.admin().get("/api/v1/admin/executor").json().path("queueCapacity").asInt())
        .isEqualTo(77);
  }

  @Test
  void logsFollowAnOrderAcrossThreadsAndHoldNothingOfItsContent() {
    String email = address();
    String correlation = unique();

    var answer =
        ORDERS
            .api()
            .with("X-Correlation-Id", correlation)
            .post("/api/v1/orders", order(email).toString());

    assertThat(answer.header("X-Correlation-Id")).isEqualTo(correlation);
    String line = "(?m)^\\d{4}-\\S+ INFO  \\[%s\\S+] \\[" + correlation + "] \\w+: %s";
    await()
        .untilAsserted(() ->
            assertThat(NOTIFICATIONS.process().output())
                .containsPattern(line.formatted("mail-worker-", "Sent order-confirmed")));
    assertThat(ORDERS.process().output())
        .containsPattern(line.formatted("http-", "POST /api/v1/orders answered 202"))
        .containsPattern(line.formatted("order-worker-", "Handling order.process"));
    Secrets secrets = ORDERS.secrets();
    assertThat(ORDERS.process().output() + NOTIFICATIONS.process().output())
        .doesNotContain(
            "@example.com",
            "Heart lantern",
            secrets.apiKey(),
            secrets.brokerPassword(),
            secrets.databasePassword(Service.ORDER));
  }

  @Test
  void metricsCountTheWork() {
    String email = address();
    ORDERS.place(order(email));
    Inbox.awaitOnly(email);

    await()
        .untilAsserted(() -> {
          assertThat(ORDERS.api().get("/actuator/prometheus").expect(200).text())
              .containsPattern(
                  "warren_messages_handled_total\\{queue=\"order-service.process\"} [1-9]")
              .containsPattern("warren_outbox_published_total [1-9]")
              .contains(
                  "warren_outbox_waiting 0.0",
                  "http_server_requests_seconds_count{method=\"POST\",outcome=\"SUCCESS\",status=\"202\",uri=\"/api/v1/orders\"}",
                  "executor_pool_core_threads{name=\"applicationTaskExecutor\"} 4.0");
          assertThat(NOTIFICATIONS.api().get("/actuator/prometheus").text())
              .containsPattern("warren_mail_results_total\\{status=\"SENT\"} [1-9]")
              .contains("warren_dependency_up{dependency=\"mail server\"} 1.0");
        });
  }

  @Test
  void theOpenApiDocumentStatesTheRequiredFieldsAndItsExampleIsAccepted() {
    JsonNode document = ORDERS.anonymous().get("/v3/api-docs").json();

    assertThat(
            document
                .at("/components/schemas/NewOrder/required")
                .valueStream()
                .map(JsonNode::asString))
        .containsExactlyInAnyOrder("customer", "currency", "paymentTerms", "lines");
    assertThat(document.at("/components/schemas/OrderLine/properties/unitPrice/type").asString())
        .isEqualTo("string");
    JsonNode accepted =
        ORDERS.place(
            document.at(
                "/paths/~1api~1v1~1orders/post/requestBody/content/application~1json/example"));
    assertThat(document.at("/components/schemas/Order/properties").propertyNames())
        .containsAll(accepted.propertyNames());
  }

  @Test
  void everyLastingQueueIsAQuorumQueueAndEachServiceHasItsDeadLetterQueue() {
    await()
        .untilAsserted(() -> {
          var types = new HashMap<String, String>();
          SANDBOX
              .queues()
              .describe()
              .forEach(
                  queue -> types.put(queue.path("name").asString(), queue.path("type").asString()));

          assertThat(types)
              .containsKeys(
                  "order-service.dlq", "notification-service.dlq", "password-service.dlq");
          types.keySet().removeIf(name -> name.contains(".live."));
          assertThat(types.values()).containsOnly("quorum");
        });
  }

  @Test
  void aServiceWithoutItsSecretsRefusesToStartAndNamesThem() throws Exception {
    var bare =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-jar",
            Servers.PROJECT.resolve("password-service/target/password-service.jar").toString());
    bare.environment().clear();
    bare.environment().put("WARREN_ADMIN_KEY", "set");

    Process process = bare.redirectErrorStream(true).start();

    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
        .contains(
            "not set: WARREN_API_KEY, SPRING_DATASOURCE_PASSWORD, RABBITMQ_PASSWORD, WARREN_RESET_KEY");
    assertThat(process.waitFor()).isNotZero();
  }
}
