package dev.warren.system.password;

import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Visitor.password;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Ports;
import dev.warren.launcher.Service;
import dev.warren.messages.Route;
import dev.warren.messages.password.ForgotPassword;
import dev.warren.messages.password.SendResetLink;
import dev.warren.runtime.Seal;
import dev.warren.runtime.Sha256;
import dev.warren.runtime.json.Json;
import dev.warren.system.harness.Instance;
import dev.warren.system.harness.Queues;
import dev.warren.system.harness.RawMail;
import dev.warren.system.harness.Samples;
import dev.warren.system.harness.Sandbox;
import dev.warren.system.harness.ScriptedSmtp;
import dev.warren.system.harness.Visitor;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Reset mail against a mail server that misbehaves, and what Warren keeps of it. */
class ResetMailIT {
  private static final String QUEUE = "notification-service.reset-link";
  private static final String DEAD_LETTERS = "notification-service.dlq";
  private static final String KEY = UUID.randomUUID().toString();

  @AutoClose private static final Sandbox sandbox = new Sandbox("resetmail");
  private static final Queues queues = sandbox.queues();
  @AutoClose private static ScriptedSmtp smtp;
  private static Instance passwords;
  private static Instance notifications;

  private final Visitor visitor = Visitor.of(passwords);
  private final String email = address();
  private final String oldPassword = password();

  @BeforeAll
  static void start() throws IOException {
    smtp = new ScriptedSmtp();
    var settings =
        Map.ofEntries(
            Visitor.BEHIND_PROXY,
            Map.entry("WARREN_RESET_KEY", KEY),
            Map.entry("SMTP_HOST", Ports.LOOPBACK),
            Map.entry("SMTP_PORT", String.valueOf(smtp.port())),
            Map.entry("SMTP_CONNECTIONS", "2"),
            Map.entry("SMTP_TIMEOUT", "10m"));
    notifications = sandbox.launch(Service.NOTIFICATION, settings);
    passwords = sandbox.launch(Service.PASSWORD, settings).awaitReady();
    notifications.awaitReady();
  }

  @BeforeEach
  void openAccount() {
    smtp.script(_ -> null);
    passwords.openAccount(email, oldPassword);
    await().until(() -> smtp.takenFor(email).size() == 1);
  }

  @Test
  void noTableQueueDeadLetterOrLogHoldsATokenOrAPassword() {
    var traces = new Traces(sandbox, List.of(passwords, notifications));
    var secrets = new CopyOnWriteArrayList<>(List.of(oldPassword));
    // The server quotes the mail in a refusal, in nonsense, and at last in accepting it.
    var codes = new ConcurrentLinkedQueue<>(List.of("451 ", "what? ", "554 ", "250 "));
    smtp.script(step -> {
      if (!step.is(".", email) || !step.mail().contains("Subject: Reset")) {
        return null;
      }
      String token = Visitor.tokenIn(step.mail().plainText());
      String encoded = step.mail().encodedText();
      secrets.addAll(List.of(token, encoded.substring(0, 40)));
      return codes.remove() + token + " " + encoded;
    });

    visitor.forgot(email).expect(200);
    await().until(() -> queues.ready(DEAD_LETTERS) == 1);
    visitor.forgot(email).expect(200);
    await().until(() -> resetMails("SENT").size() == 1);
    List<RawMail> taken = smtp.takenFor(email);
    String token = Visitor.tokenIn(taken.get(taken.size() - 1).plainText());
    String chosen = password();
    String refused = Samples.unique();
    secrets.addAll(List.of(chosen, refused));
    visitor.check(token).expect(200);
    visitor.reset(token, refused).expect(422);
    String malformed = "{\"token\": \"%s\", \"password\": %s}".formatted(token, refused);
    visitor.http().post("/api/v1/password/reset-password", malformed).expect(400);
    visitor.http().get("/reset?token=" + token).expect(200);
    passwords.api().post("/api/v1/accounts", Instance.login(refused, chosen)).expect(400);
    String whileLive = traces.collect();
    visitor.reset(token, chosen).expect(204);
    passwords.verify(email, chosen).expect(204);
    await().until(() -> smtp.takenFor(email).size() == taken.size() + 1);

    String everything = whileLive + traces.collect();
    assertThat(secrets.stream().filter(everything::contains)).isEmpty();
    assertThat(everything)
        .as("the search reaches each place")
        .contains(Sha256.of(token), "warren-cause=SMTP 554", "Sent password-reset")
        .containsPattern("body=\\{[^\\]]*sealedLink")
        .containsPattern("outbox_copy: .*sealedLink");
    assertThat(resetMails("FAILED").get(0).path("attempts").findValuesAsString("reply"))
        .containsExactly("451", "no valid reply", "554");
  }

  @Test
  void aLinkGoesOutWhileOrderMailHoldsEveryConnectionAndThread() throws IOException {
    var stuck = new AtomicInteger();
    smtp.script(step ->
        step.is("RCPT", "@sale.example") && stuck.incrementAndGet() > 0
            ? ScriptedSmtp.STALL
            : null);
    queues.publish(
        "warren.events",
        "order.confirmed",
        Stream.generate(() -> Samples.confirmation("ada@sale.example")).limit(100).toList());
    try {
      await().until(() -> stuck.get() == 2);

      visitor.forgot(email).expect(200);

      await().until(() -> resetMails("SENT").size() == 1);
      assertThat(smtp.takenFor("@sale.example")).isEmpty();
    } finally {
      smtp.script(_ -> null);
      smtp.dropConnections();
    }
    await().until(() -> smtp.takenFor("@sale.example").size() == 100);
  }

  @Test
  void aLinkGoesOutWhileTheRecordOfAnotherMailIsHeldUp() {
    var database = sandbox.database(Service.NOTIFICATION);
    database
        .sql(
            """
            create table gate as select true as closed;
            create function wait_at_gate() returns trigger security definer language plpgsql as
              'begin while exists (select from gate) loop perform pg_sleep(0.05); end loop; return new; end';
            create trigger at_gate before insert on notification for each row
              when (new.recipient = 'ada@gate.example') execute function wait_at_gate()
            """)
        .update();
    queues.publish(
        "warren.events", "order.confirmed", List.of(Samples.confirmation("ada@gate.example")));
    try {
      String waiting =
          "pg_stat_activity where datname = current_database() and wait_event = 'PgSleep'";
      await().until(() -> sandbox.count(Service.NOTIFICATION, waiting) == 1);

      visitor.forgot(email).expect(200);

      // After 30 s the service would give up the other record.
      await().atMost(Duration.ofSeconds(25)).until(() -> resetMails("SENT").size() == 1);
    } finally {
      database.sql("delete from gate").update();
    }
    await().until(() -> smtp.takenFor("@gate.example").size() == 1);
  }

  @Test
  void duringAnOutageAnswersStayTheSameAndALinkThatRunsOutIsNeverSent() throws IOException {
    smtp.script(_ -> "421 closed");
    smtp.dropConnections();

    assertThat(paddedAnswerTo(email)).isEqualTo(paddedAnswerTo(address()));
    await().until(() -> queues.consumers(QUEUE) == 0);
    Instant expiry = Instant.now().plusSeconds(1);
    publish(sealed(email, expiry));
    await().until(() -> Instant.now().isAfter(expiry));
    smtp.script(_ -> null);

    await().until(() -> resetMails("EXPIRED").size() == 1 && resetMails("SENT").size() == 1);
    assertThat(smtp.takenFor(email)).hasSize(2);
    visitor.check(Visitor.tokenIn(smtp.takenFor(email).get(1).plainText())).expect(200);
  }

  @Test
  void requestsOlderThanALinksLifeAreRecordedAsExpiredAndLeaveRoomForANewOne() {
    var request = new ForgotPassword(email, Instant.now().minus(Duration.ofMinutes(31)));

    IntStream.range(0, 6).forEach(_ -> publish(request));

    await().until(() -> resetMails("EXPIRED").size() == 6);
    assertThat(sandbox.count(Service.PASSWORD, "reset_token where address = '" + email + "'"))
        .isZero();
    visitor.forgot(email).expect(200);
    await().until(() -> resetMails("SENT").size() == 1);
  }

  @Test
  void aLinkCannotBeReaddressedInTheBrokerAndARepeatIsMailedOnce() {
    SendResetLink real = sealed(email, Instant.now().plusSeconds(600));
    String thief = address();

    publish(new SendResetLink(real.linkId(), thief, real.expiresAt(), real.sealedLink()));
    assertThat(queues.take(DEAD_LETTERS, 1).get(0).header("warren-cause"))
        .contains("does not open");
    publish(real);
    await().until(() -> resetMails("SENT").size() == 1);
    publish(real);
    publish(sealed(email, Instant.EPOCH));

    await().until(() -> resetMails("EXPIRED").size() == 1);
    assertThat(smtp.takenFor(thief)).isEmpty();
    assertThat(smtp.takenFor(email)).hasSize(2);
  }

  private List<JsonNode> resetMails(String status) {
    return notifications.list("/api/v1/notifications?status=" + status + "&to=" + email).stream()
        .filter(mail -> mail.path("template").asString().equals("password-reset"))
        .toList();
  }

  private static SendResetLink sealed(String to, Instant expiresAt) {
    UUID id = UUID.randomUUID();
    String terms = SendResetLink.terms(id, to, expiresAt);
    return new SendResetLink(id, to, expiresAt, new Seal(KEY).seal("https://shop.example", terms));
  }

  private static void publish(Record command) {
    Route route = Route.of(command.getClass());
    String data = Json.TOLERANT.writeValueAsString(command);
    queues.publish(
        route.exchange(),
        route.key(),
        List.of(Queues.message(route.key(), UUID.randomUUID(), data)));
  }

  /** Every answer is held back for the same time, which hides what an address costs. */
  private String paddedAnswerTo(String address) {
    long start = System.nanoTime();
    String answer = visitor.forgot(address).expect(200).text();
    assertThat(Duration.ofNanos(System.nanoTime() - start))
        .isGreaterThanOrEqualTo(Duration.ofMillis(100));
    return answer;
  }
}
