package dev.warren.system.shop;

import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Samples.json;
import static dev.warren.system.harness.Samples.order;
import static dev.warren.system.harness.Samples.race;
import static dev.warren.system.harness.Samples.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Http;
import dev.warren.launcher.Ports;
import dev.warren.launcher.Service;
import dev.warren.system.harness.Endpoint;
import dev.warren.system.harness.Instance;
import dev.warren.system.harness.PlacedOrder;
import dev.warren.system.harness.Queues;
import dev.warren.system.harness.Sandbox;
import dev.warren.system.harness.ScriptedSmtp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What must take effect once, or hold in sum, with two instances of each service. */
class AcrossInstancesIT {
  private static final int MAILS_A_SECOND = 5;
  private static final String OPERATOR = "operator@summary.example";

  @AutoClose private static final Sandbox sandbox = new Sandbox("pairs");
  private static final Queue<Instant> handedOver = new ConcurrentLinkedQueue<>();
  @AutoClose private static ScriptedSmtp smtp;
  private static Instance orders;
  private static List<Instance> mailers;
  private static String summaries;

  @BeforeAll
  static void start(@TempDir Path templates) throws IOException {
    smtp = new ScriptedSmtp();
    smtp.script(step -> step.verb().equals(".") && handedOver.add(Instant.now()) ? "250 ok" : null);
    Files.writeString(
        templates.resolve("words_de.properties"), "daily-summary.orders=Eigene Überschrift");
    var settings =
        Map.of(
            "SMTP_HOST",
            Ports.LOOPBACK,
            "SMTP_PORT",
            String.valueOf(smtp.port()),
            "MAIL_RATE",
            MAILS_A_SECOND + "/1s",
            "MAIL_LOCALE",
            "de",
            "MAIL_TEMPLATES",
            templates.toString(),
            "SHOP_TIME_ZONE",
            "Asia/Kolkata",
            "SUMMARY_TO",
            OPERATOR,
            // Read in UTC, these hours would be far from now.
            "SUMMARY_CRON",
            "*/2 * " + hoursAroundNow(ZoneId.of("Asia/Kolkata")) + " * * *",
            "RETENTION_INTERVAL",
            "500ms",
            "WEBHOOK_ALLOWED_HOSTS",
            "localhost");
    List<Instance> all =
        Stream.of(Service.ORDER, Service.ORDER, Service.NOTIFICATION, Service.NOTIFICATION)
            .map(service -> sandbox.launch(service, settings))
            .toList();
    all.forEach(Instance::awaitReady);
    orders = all.get(0);
    mailers = all.subList(2, 4);
    sandbox.queues().awaitConsumer("notification-service.summary");
    summaries = sandbox.queues().subscribe("warren.commands", "mail.send-summary");
  }

  @Test
  void theMailServerNeverSeesMoreThanTheCapInAnySecond() {
    String domain = "@" + unique() + ".example";

    var _ = race(20, number -> send(mailers.get(number % 2), number + domain, null));

    await().until(() -> smtp.takenFor(domain).size() == 20);
    List<Instant> times = handedOver.stream().sorted().toList();
    for (int index = MAILS_A_SECOND; index < times.size(); index++) {
      assertThat(Duration.between(times.get(index - MAILS_A_SECOND), times.get(index)))
          .isGreaterThanOrEqualTo(Duration.ofSeconds(1));
    }
  }

  @Test
  void summariesFollowEachOtherWithNoGapAndNoDouble() {
    orders.decide(order(address(), "UNTRACKED", 1000).put("currency", "CHF"));

    await()
        .until(() ->
            smtp.takenFor(OPERATOR).stream()
                .anyMatch(mail ->
                    mail.plainText().contains("Eigene Überschrift")
                        && mail.plainText().contains("2.550,00\u00a0CHF")));

    List<JsonNode> sent =
        sandbox.queues().take(summaries, 3).stream()
            .map(message -> message.json().path("data"))
            .sorted(Comparator.comparing(data -> Instant.parse(data.path("until").asString())))
            .toList();
    assertThat(sent)
        .map(data ->
            Instant.parse(data.path("until").asString()).plusMillis(250).getEpochSecond() / 2)
        .doesNotHaveDuplicates();
    for (int index = 1; index < sent.size(); index++) {
      assertThat(Instant.parse(sent.get(index).path("from").asString()))
          .isCloseTo(
              Instant.parse(sent.get(index - 1).path("until").asString()),
              within(1, ChronoUnit.MILLIS));
    }
  }

  @Test
  void aTimedMailAndAWebhookGoOnce() throws IOException {
    String email = address();
    try (var endpoint = new Endpoint()) {
      mailers.get(0).addWebhook(endpoint, "order.paid");
      send(mailers.get(1), email, Instant.now().plusSeconds(1));

      sandbox
          .queues()
          .publish(
              "warren.events",
              "order.paid",
              Stream.generate(() -> Queues.message("order.paid", unique(), "{}"))
                  .limit(200)
                  .toList());

      await()
          .until(() ->
              sandbox.count(
                      Service.NOTIFICATION,
                      "webhook_delivery where status = 'DELIVERED' and type = 'order.paid'")
                  == 200);
      assertThat(endpoint.calls()).hasSize(200);
      await().during(Duration.ofSeconds(1)).until(() -> smtp.takenFor(email).size() == 1);
    }
  }

  @Test
  void oldOrdersGoUnlessTheyHoldStockOrMoneyIsDue() {
    List<PlacedOrder> placed =
        Stream.generate(() ->
                PlacedOrder.decided(
                    orders, order(address(), unique(), 1).put("reference", "old-" + unique())))
            .limit(5)
            .toList();
    placed.get(0).ship("s1").expect(200);
    placed.get(1).cancel().expect(200);
    placed.get(2).pay("t1", "captured", "1.00").expect(200);
    placed.get(2).cancel().expect(200);
    placed.get(4).cancel().expect(200);

    JdbcClient database = sandbox.database(Service.ORDER);
    database
        .sql(
            "update orders set id = "
                + agedId()
                + ", changed_at = case when id = ?::uuid then now() else '2020-01-01' end where reference like 'old-%'")
        .param(placed.get(4).id())
        .update();
    database.sql("update stock_issue set issued_at = '2020-01-01'").update();

    await().until(() -> sandbox.count(Service.ORDER, "orders where reference like 'old-%'") == 3);
    assertThat(
            database
                .sql(
                    "select status || ' ' || payment_status from orders where reference like 'old-%'")
                .query(String.class)
                .list())
        .containsExactlyInAnyOrder("CANCELLED REFUND_DUE", "CONFIRMED UNPAID", "CANCELLED UNPAID");
    await()
        .until(() ->
            sandbox.count(Service.ORDER, "stock_issue")
                    + sandbox.count(Service.ORDER, "stock where reserved = 0")
                == 0);
  }

  @Test
  void oldMailDeliveriesAndMessageKeysGoUnlessTheyStillWait() {
    String email = address();
    send(mailers.get(0), email, null);
    send(mailers.get(0), email, Instant.now().plusSeconds(3600));
    String itsMail = "notification where recipient = '" + email + "'";
    await().until(() -> sandbox.count(Service.NOTIFICATION, itsMail + " and status = 'SENT'") == 1);

    JdbcClient database = sandbox.database(Service.NOTIFICATION);
    database
        .sql(
            "update notification set created_at = '2020-01-01', id = "
                + agedId()
                + " where recipient = ?")
        .param(email)
        .update();
    database
        .sql(
            """
            insert into webhook_delivery (webhook_id, id, type, body, status, due_at, created_at)
            select gen_random_uuid(), gen_random_uuid(), 'old', '{}', 'DELIVERED', null, now() - days * interval '1 day'
            from unnest(array[29] || array_fill(31, array[2500])) as days
            """)
        .update();
    database
        .sql(
            """
            with hook as (
              insert into webhook (id, url, events, secret, paused_until)
              values (gen_random_uuid(), 'http://localhost/', '{}', '', now() + interval '1 day') returning id)
            insert into webhook_delivery (webhook_id, id, type, body, created_at)
            select id, id, 'waiting', '{}', '2020-01-01' from hook
            """)
        .update();
    database
        .sql("insert into runtime.inbox values ('queue', '/test', 'old', '2020-01-01')")
        .update();

    await()
        .until(
            () -> sandbox.count(Service.NOTIFICATION, "webhook_delivery where type = 'old'") == 1);
    await().until(() -> sandbox.count(Service.NOTIFICATION, "runtime.inbox") == 0);
    await().until(() -> sandbox.count(Service.NOTIFICATION, itsMail) == 1);
    assertThat(sandbox.count(Service.NOTIFICATION, itsMail + " and status = 'QUEUED'")).isOne();
    await()
        .during(Duration.ofSeconds(1))
        .until(() ->
            sandbox.count(Service.NOTIFICATION, "webhook_delivery where type = 'waiting'") == 1);
  }

  /** SQL for a row's id as if it had been made in 1970. */
  private static String agedId() {
    return "overlay(id::text placing '00000000' from 1)::uuid";
  }

  private static String hoursAroundNow(ZoneId zone) {
    int hour = ZonedDateTime.now(zone).getHour();
    return hour + "," + (hour + 1) % 24;
  }

  private static Http.Answer send(Instance mailer, String to, Instant at) {
    ObjectNode mail =
        json("{'template': 'message', 'data': {'subject': 'Hello', 'text': 'There'}}")
            .put("to", to)
            .put("sendAt", at == null ? null : at.toString());
    return mailer.api().post("/api/v1/notifications", mail.toString()).expect(202);
  }
}
