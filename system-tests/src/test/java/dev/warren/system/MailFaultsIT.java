package dev.warren.system;

import static dev.warren.system.harness.Samples.json;
import static dev.warren.system.harness.Samples.unique;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Http;
import dev.warren.launcher.Ports;
import dev.warren.launcher.Service;
import dev.warren.system.harness.Instance;
import dev.warren.system.harness.Queues;
import dev.warren.system.harness.RawMail;
import dev.warren.system.harness.Samples;
import dev.warren.system.harness.Sandbox;
import dev.warren.system.harness.ScriptedSmtp;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Two instances of notification-service against a mail server that misbehaves. */
class MailFaultsIT {
  private static final String QUEUE = "notification-service.order-confirmed";
  private static final String DEAD_LETTERS = "notification-service.dlq";

  @AutoClose private static final Sandbox sandbox = new Sandbox("mail");
  private static final Queues queues = sandbox.queues();
  @AutoClose private static ScriptedSmtp smtp;
  private static List<Instance> instances;

  private final String domain = "@" + unique() + ".example";

  @BeforeAll
  static void start() throws IOException {
    smtp = new ScriptedSmtp();
    var settings =
        Map.of(
            "SMTP_HOST",
            Ports.LOOPBACK,
            "SMTP_PORT",
            String.valueOf(smtp.port()),
            "SMTP_TIMEOUT",
            "2500ms",
            "SMTP_CONNECTIONS",
            "2");
    instances =
        List.of(
            sandbox.launch(Service.NOTIFICATION, settings),
            sandbox.launch(Service.NOTIFICATION, settings));
    instances.forEach(Instance::awaitReady);
  }

  @BeforeEach
  void behave() {
    smtp.script(_ -> null);
    await().ignoreExceptions().until(() -> queues.consumers(QUEUE) == 4);
  }

  @AfterEach
  void nothingHealthyIsDeadLettered() {
    assertThat(queues.drain(DEAD_LETTERS)).isEmpty();
  }

  @Test
  void refusedMailboxesFailAtOnceHoldNobodyUpAndCanBeReplayed() {
    String failures = queues.subscribe("warren.events", "notification.failed");
    smtp.script(step ->
        step.is("RCPT", "gone" + domain)
            ? "550 5.2.1 mailbox disabled: " + step.recipient()
            : null);

    publishConfirmations("gone", 20);
    publishConfirmations("ada", 1);

    awaitRecords("ada", "SENT", 1);
    assertThat(awaitRecords("gone", "FAILED", 20))
        .allSatisfy(record ->
            assertThat(replies(record)).singleElement().asString().startsWith("550 5.2.1"));
    assertThat(queues.take(failures, 20)).hasSize(20);
    List<Queues.Received> dead = queues.take(DEAD_LETTERS, 20);
    assertThat(dead)
        .hasSize(20)
        .allMatch(letter -> letter.header("warren-cause").startsWith("SMTP 550 at recipient"));
    instances.forEach(instance -> assertThat(instance.process().output()).doesNotContain(domain));

    smtp.script(_ -> null);
    String body = dead.get(0).body();
    queues.publish("", dead.get(0).header("warren-queue"), List.of(body, body));

    awaitRecords("gone", "SENT", 1);
    assertStaysAt("gone", 1);
  }

  @Test
  void anUnknownMailboxGetsNoFurtherMailUntilItIsTakenOffTheList() {
    smtp.script(step -> step.is("RCPT", domain) ? "550 5.1.1 no such user" : null);
    publishConfirmations("Gone", 1);
    awaitRecords("gone", "FAILED", 1);
    String dead = queues.take(DEAD_LETTERS, 1).get(0).body();
    smtp.script(_ -> null);

    publishConfirmations("gone", 1);

    awaitRecords("gone", "SUPPRESSED", 1);
    Http admin = instances.get(1).admin();
    assertThat(
            admin
                .get("/api/v1/admin/suppressions?email=gone" + domain)
                .json()
                .at("/items/0/cause")
                .asString())
        .isEqualTo("UNKNOWN_MAILBOX");
    assertThat(smtp.takenFor(domain)).isEmpty();

    admin.delete("/api/v1/admin/suppressions/GONE" + domain).expect(204);
    queues.publish("", QUEUE, List.of(dead));
    awaitRecords("gone", "SENT", 1);
  }

  @Test
  void aRefusalIsNotMistakenForTheRepliesToCommandsSentAhead() {
    smtp.script(step ->
        !step.recipient().endsWith(domain)
            ? null
            : switch (step.verb()) {
              case "RCPT" -> "450 4.2.0 try later";
              case "DATA" -> "554 5.5.1 no valid recipients";
              default -> null;
            });

    publishConfirmations("ada", 1);

    assertThat(replies(awaitRecords("ada", "FAILED", 1).get(0)))
        .containsOnly("450 4.2.0 try later");
    assertThat(queues.take(DEAD_LETTERS, 1).get(0).header("warren-cause"))
        .startsWith("SMTP 450 at recipient");
    assertThat(smtp.takenFor(domain)).isEmpty();
  }

  @Test
  void aMailThatIsSuppressedOrRefusedInABatchTakesNoNeighbourWithIt() {
    var refused = ConcurrentHashMap.<String>newKeySet();
    smtp.script(step ->
        step.is(".", "7" + domain) && refused.add(step.recipient()) ? "451 4.3.0 try later" : null);
    instances
        .get(0)
        .admin()
        .post("/api/v1/admin/suppressions", "{\"email\": \"ada20" + domain + "\"}")
        .expect(201);
    List<String> mailboxes = IntStream.range(0, 60).mapToObj(number -> "ada" + number).toList();

    queues.publish(
        "warren.events",
        "order.confirmed",
        mailboxes.stream().map(mailbox -> confirmation(UUID.randomUUID(), mailbox)).toList());

    for (String mailbox : mailboxes) {
      assertThat(
              replies(
                  awaitRecords(mailbox, mailbox.equals("ada20") ? "SUPPRESSED" : "SENT", 1).get(0)))
          .as(mailbox)
          .hasSize(mailbox.equals("ada20") ? 0 : mailbox.endsWith("7") ? 2 : 1);
    }
    assertThat(smtp.takenFor(domain))
        .hasSize(59)
        .allMatch(mail -> mail.contains("<" + mail.recipient() + ">"));
  }

  @Test
  void aMailThatExpiresAfterItsEnvelopeWentAheadLeavesNothingBehind() {
    var sentAhead = new AtomicInteger();
    smtp.script(step -> {
      sentAhead.addAndGet(step.is(".", domain) && step.moreHasCome() ? 1 : 0);
      return null;
    });
    List<UUID> confirmed = Stream.generate(UUID::randomUUID).limit(14).toList();
    queues.publish(
        "warren.events",
        "order.confirmed",
        confirmed.stream().map(id -> confirmation(id, "first")).toList());
    awaitRecords("first", "SENT", 14);

    queues.publish(
        "warren.events",
        "order.rejected",
        IntStream.range(0, 100)
            .mapToObj(number ->
                number % 7 == 6
                    ? rejection(confirmed.get(number / 7), "late")
                    : rejection(UUID.randomUUID(), "ada"))
            .toList());

    awaitRecords("late", "EXPIRED", 14);
    assertThat(awaitRecords("ada", "SENT", 86)).allMatch(record -> replies(record).size() == 1);
    assertThat(smtp.takenFor(domain))
        .hasSize(100)
        .noneMatch(mail -> mail.recipient().startsWith("late"));
    assertThat(sentAhead).hasPositiveValue();
  }

  @Test
  void aMailThatKeepsFailingIsRetriedAndThenGivenUp() {
    smtp.script(step -> step.is("RCPT", domain) ? "450 4.2.0 try later" : null);

    publishConfirmations("ada", 1);

    assertThat(replies(awaitRecords("ada", "FAILED", 1).get(0)))
        .hasSize(3)
        .containsOnly("450 4.2.0 try later");
    assertThat(queues.take(DEAD_LETTERS, 1).get(0).header("warren-attempts")).isEqualTo("3");
  }

  @ParameterizedTest
  @CsvSource({"GREETING, hang up", "GREETING, stall", "MAIL, 530 5.7.0 log in first"})
  void anOutagePausesTheQueueAndUsesNoAttempts(String verb, String reply) throws IOException {
    var refusals = new AtomicInteger();
    smtp.script(step -> step.verb().equals(verb) && refusals.incrementAndGet() > 0 ? reply : null);
    smtp.dropConnections();

    publishConfirmations("ada", 30);

    await().until(() -> queues.consumers(QUEUE) == 0 && queues.ready(QUEUE) == 30);
    JsonNode health =
        instances.get(0).api().get("/actuator/health").json().at("/components/dependencies");
    assertThat(health.path("status").asString()).isEqualTo("DOWN");
    assertThat(health.at("/details/mail server").asString()).doesNotContain("no known outage");
    // Longer than all retries together would last.
    int before = refusals.get();
    await().until(() -> refusals.get() >= before + 3);

    smtp.script(_ -> null);
    awaitRecords("ada", "SENT", 30);
    assertThat(smtp.takenFor(domain)).hasSize(30);
  }

  @Test
  void aServerThatWillNotRelayDeadLettersNothing() {
    smtp.script(step -> step.verb().equals("RCPT") ? "550 relay not permitted" : null);

    queues.publish(
        "warren.events",
        "order.confirmed",
        IntStream.range(0, 30)
            .mapToObj(number -> confirmation(UUID.randomUUID(), "c" + number))
            .toList());

    await().until(() -> queues.consumers(QUEUE) == 0 && queues.ready(QUEUE) == 30);
    smtp.script(_ -> null);
    await().until(() -> smtp.takenFor(domain).size() == 30);
  }

  @Test
  void droppedAndThrottledConnectionsLoseAndDoubleNothing() throws IOException {
    smtp.script(
        step -> step.verb().equals("MAIL") && step.mailsBefore() >= 5 ? "421 4.7.0 enough" : null);

    publishConfirmations("ada", 50);
    awaitRecords("ada", "SENT", 50);
    smtp.dropConnections();
    publishConfirmations("ada", 10);

    assertThat(awaitRecords("ada", "SENT", 60)).allMatch(record -> replies(record).size() == 1);
    assertThat(smtp.takenFor(domain)).hasSize(60);
  }

  @Test
  void aStallInDataOrAtQuitRepeatsNothing() {
    var stalls = new AtomicInteger(2);
    smtp.script(step ->
        step.verb().equals("QUIT") || (step.is("DATA", domain) && stalls.getAndDecrement() > 0)
            ? ScriptedSmtp.STALL
            : null);

    publishConfirmations("ada", 10);

    awaitRecords("ada", "SENT", 10);
    assertThat(smtp.takenFor(domain)).hasSize(10);
  }

  @Test
  void aMailWhoseAnswerIsLostGoesAgainUnderItsFirstMessageId() {
    var first = new AtomicBoolean(true);
    smtp.script(
        step -> step.is(".", domain) && first.getAndSet(false) ? ScriptedSmtp.HANG_UP : null);

    publishConfirmations("ada", 1);

    assertThat(replies(awaitRecords("ada", "SENT", 1).get(0))).hasSize(2);
    List<RawMail> copies = smtp.takenFor(domain);
    assertThat(copies).hasSize(2);
    assertThat(copies.get(1).messageId()).isEqualTo(copies.get(0).messageId());
  }

  @Test
  void aMessageThatReachesBothInstancesWhileTheServerIsSlowMakesOneMail() {
    var slowness = new CompletableFuture<String>();
    smtp.script(step ->
        step.is(".", domain)
            ? slowness.completeOnTimeout(null, 1000, TimeUnit.MILLISECONDS).join()
            : null);

    queues.publish(
        "warren.events",
        "order.confirmed",
        Collections.nCopies(8, confirmation(UUID.randomUUID(), "ada")));

    awaitRecords("ada", "SENT", 1);
    assertStaysAt("ada", 1);
  }

  @Test
  void aMailLeasedByAnInstanceThatDiedIsSentWhenTheLeaseEnds() {
    UUID orderId = UUID.randomUUID();
    JdbcClient database = sandbox.database(Service.NOTIFICATION);
    database
        .sql(
            """
            insert into notification (id, topic, template, recipient, subject, claimed_by, claimed_until)
            values (uuidv7(), ?, 'order-confirmed', ?, '', uuidv7(), now() + interval '1 hour')
            """)
        .params(orderId, "ada" + domain)
        .update();

    queues.publish("warren.events", "order.confirmed", List.of(confirmation(orderId, "ada")));
    assertStaysAt("ada", 0);
    database
        .sql("update notification set claimed_until = now() where topic = ?")
        .param(orderId)
        .update();

    awaitRecords("ada", "SENT", 1);
  }

  @Test
  void aRejectionThatComesAfterTheConfirmationIsNotSent() {
    UUID orderId = UUID.randomUUID();
    queues.publish("warren.events", "order.confirmed", List.of(confirmation(orderId, "ada")));
    awaitRecords("ada", "SENT", 1);

    queues.publish("warren.events", "order.rejected", List.of(rejection(orderId, "ada")));

    awaitRecords("ada", "EXPIRED", 1);
    assertThat(smtp.takenFor(domain)).hasSize(1);
  }

  @Test
  void aNonAsciiAddressGoesWholeOrNotAtAll() throws IOException {
    publishConfirmations("zoë", 1);
    assertThat(replies(awaitRecords("zoë", "FAILED", 1).get(0)).get(0)).contains("SMTPUTF8");
    String body = queues.take(DEAD_LETTERS, 1).get(0).body();
    assertThat(smtp.takenFor(domain)).isEmpty();

    smtp.script(step -> step.verb().equals("EHLO") ? "250-hello\r\n250 SMTPUTF8" : null);
    smtp.dropConnections();
    queues.publish("", QUEUE, List.of(body));

    awaitRecords("zoë", "SENT", 1);
    assertThat(smtp.takenFor("zoë" + domain)).hasSize(1);
    smtp.dropConnections();
  }

  private ObjectNode event(UUID orderId, String mailbox) {
    return Samples.event(orderId, mailbox + domain);
  }

  private String confirmation(UUID orderId, String mailbox) {
    return Queues.message("order.confirmed", unique(), event(orderId, mailbox));
  }

  private String rejection(UUID orderId, String mailbox) {
    ObjectNode event =
        event(orderId, mailbox).set("reason", json("{'code': 'OUT_OF_STOCK', 'skus': ['A']}"));
    return Queues.message("order.rejected", unique(), event);
  }

  private void publishConfirmations(String mailbox, int count) {
    queues.publish(
        "warren.events",
        "order.confirmed",
        Stream.generate(() -> confirmation(UUID.randomUUID(), mailbox)).limit(count).toList());
  }

  private List<JsonNode> awaitRecords(String mailbox, String status, int count) {
    String search =
        "/api/v1/notifications?limit=100&status="
            + status
            + "&to="
            + URLEncoder.encode(mailbox + domain, UTF_8);
    return await().until(() -> instances.get(0).list(search), records -> records.size() == count);
  }

  /** For long enough that a deferred message has come round again. */
  private void assertStaysAt(String mailbox, int mails) {
    await()
        .during(Duration.ofMillis(2500))
        .atMost(Duration.ofSeconds(10))
        .until(() -> smtp.takenFor(mailbox + domain).size() == mails);
  }

  private static List<String> replies(JsonNode record) {
    return record
        .path("attempts")
        .valueStream()
        .map(attempt -> attempt.path("reply").asString())
        .toList();
  }
}
