package dev.warren.system.operate;

import static dev.warren.system.harness.Desk.NOTIFICATIONS;
import static dev.warren.system.harness.Desk.ORDERS;
import static dev.warren.system.harness.Desk.PASSWORDS;
import static dev.warren.system.harness.Desk.SANDBOX;
import static dev.warren.system.harness.Desk.SECOND_NOTIFICATIONS;
import static dev.warren.system.harness.Desk.SMTP;
import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Samples.json;
import static dev.warren.system.harness.Samples.order;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Http;
import dev.warren.launcher.Service;
import dev.warren.system.harness.Desk;
import dev.warren.system.harness.Instance;
import dev.warren.system.harness.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.dataformat.yaml.YAMLMapper;

class WatchingIT {
  private static final Path DEPLOY = Servers.PROJECT.resolve("deploy");
  private static final Pattern NOT_A_METRIC =
      Pattern.compile("\\{[^}]*}|\\[[^]]*]|by \\([^)]*\\)|\\w+(?= *(\\(|by ))");

  @Test
  void everyMetricInTheRulesAndTheDashboardExistsAndEveryAlertIsInTheRunbook() throws IOException {
    JsonNode rules = YAMLMapper.shared().readTree(DEPLOY.resolve("prometheus/alerts.yml"));
    JsonNode dashboard =
        JsonMapper.shared().readTree(DEPLOY.resolve("grafana/dashboards/warren.json"));
    List<String> named =
        Stream.of(rules, dashboard)
            .flatMap(document -> document.findValuesAsString("expr").stream())
            .flatMap(query ->
                Pattern.compile("[a-z_]\\w*")
                    .matcher(NOT_A_METRIC.matcher(query).replaceAll(" "))
                    .results())
            .map(MatchResult::group)
            .distinct()
            .toList();

    // Prometheus makes "up" itself.
    List<String> served =
        Stream.concat(
                Stream.of("up"),
                Stream.of(ORDERS, NOTIFICATIONS, PASSWORDS)
                    .flatMap(service -> metricsOf(service).lines())
                    .map(line -> line.split("[{ ]", 2)[0]))
            .toList();

    assertThat(named).hasSizeGreaterThan(20).isSubsetOf(served);
    assertThat(Files.readString(Servers.PROJECT.resolve("docs/runbook.md")))
        .contains(rules.findValuesAsString("alert"));
  }

  @Test
  void oneTraceIdRunsFromTheRequestToTheMailAndIsExported() {
    String email = address();
    String traceId = UUID.randomUUID().toString().replace("-", "");

    var answer =
        ORDERS
            .api()
            .with("traceparent", "00-" + traceId + "-00f067aa0ba902b7-01")
            .post("/api/v1/orders", order(email).toString());

    assertThat(answer.expect(202).header("X-Correlation-Id")).isEqualTo(traceId);
    assertThat(await().until(() -> SMTP.takenFor(email), mails -> !mails.isEmpty()).get(0).text())
        .contains("Traceparent: 00-" + traceId + "-");
    // In OTLP's protobuf a span starts with its trace id, and has its name after two further ids.
    String span =
        "(?s)"
            + Pattern.quote(new String(HexFormat.of().parseHex(traceId), ISO_8859_1))
            + ".{20,24}";
    await()
        .untilAsserted(() -> {
          String exported =
              Desk.COLLECTOR.calls().stream()
                  .map(call -> new String(call.body(), ISO_8859_1))
                  .collect(Collectors.joining());
          for (String name :
              List.of(
                  "POST /api/v1/orders",
                  "process order.process",
                  "process order.confirmed",
                  "smtp order-confirmed")) {
            assertThat(Pattern.compile(span + name).matcher(exported).find()).as(name).isTrue();
          }
          assertThat(exported).doesNotContain(email);
        });
  }

  @Test
  void eachServicesHeartbeatKeepsArriving() {
    for (Service service : Service.values()) {
      await()
          .until(() ->
              SANDBOX.count(
                      service,
                      "runtime.heartbeat where arrived_at > sent_at and sent_at > now() - interval '10 s'")
                  == 1);
    }
    assertThat(metricsOf(PASSWORDS))
        .containsPattern(
            "warren_messages_handled_total\\{queue=\"password-service.heartbeat\"} [1-9]");
  }

  @Test
  void theGaugesFollowAnOutageAndADeadLetter() throws IOException {
    try {
      Desk.withDeadConfirmation(order(address()));
      SMTP.close();
      ORDERS.place(order(address()));

      await()
          .untilAsserted(() ->
              assertThat(metricsOf(NOTIFICATIONS))
                  .contains(
                      "warren_dead_letters 1.0",
                      "warren_dependency_up{dependency=\"mail server\"} 0.0")
                  .containsPattern(
                      "warren_queue_oldest_seconds\\{queue=\"notification-service.order-confirmed\"} [1-9]"));
    } finally {
      Desk.mend();
    }
    await()
        .untilAsserted(() ->
            assertThat(metricsOf(NOTIFICATIONS) + metricsOf(SECOND_NOTIFICATIONS))
                .doesNotContain("mail server\"} 0.0")
                .containsPattern("warren_order_to_mail_seconds_count [1-9]"));
  }

  @Test
  void thePoolIsResizedLiveInBothDirections() {
    assertThat(resize("{'corePoolSize': 9}").expect(200).text())
        .contains("\"corePoolSize\":9,\"maxPoolSize\":9");
    assertThat(resize("{'maxPoolSize': 2}").expect(200).text())
        .contains("\"corePoolSize\":2,\"maxPoolSize\":2");
    resize("{'corePoolSize': 5, 'maxPoolSize': 3}").expect(400);
    resize("{'maxPoolSize': 0}").expect(400);
    resize("{'corePoolSize': 4, 'maxPoolSize': 4}").expect(200);
    assertThat(ORDERS.decide(order(address())).path("status").asString()).isEqualTo("CONFIRMED");
  }

  private static Http.Answer resize(String sizes) {
    return ORDERS.admin().patch("/api/v1/admin/executor", json(sizes).toString());
  }

  private static String metricsOf(Instance service) {
    return service.api().get("/actuator/prometheus").expect(200).text();
  }
}
