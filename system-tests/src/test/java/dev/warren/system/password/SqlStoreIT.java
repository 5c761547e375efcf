package dev.warren.system.password;

import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Visitor.mailedTokens;
import static dev.warren.system.harness.Visitor.password;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Http;
import dev.warren.launcher.Service;
import dev.warren.system.harness.Inbox;
import dev.warren.system.harness.Instance;
import dev.warren.system.harness.Sandbox;
import dev.warren.system.harness.UsersTable;
import dev.warren.system.harness.Visitor;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** A reset against a shop's own users table. */
class SqlStoreIT {
  private static final String DEAD_LETTERS = "password-service.dlq";

  @AutoClose private static final Sandbox sandbox = new Sandbox("sql");
  private static UsersTable users;
  private static Instance passwords;

  private final Visitor visitor = Visitor.of(passwords);
  private final String email = address();
  private final String chosen = password();

  @BeforeAll
  static void start() {
    users = new UsersTable(sandbox);
    var settings = new HashMap<>(users.settings());
    settings.putAll(Map.ofEntries(Visitor.BEHIND_PROXY, Map.entry("ACCOUNT_TIMEOUT", "2s")));
    Instance notifications = sandbox.launch(Service.NOTIFICATION, Map.of());
    passwords = sandbox.launch(Service.PASSWORD, settings).awaitReady();
    notifications.awaitReady();
  }

  @AfterEach
  void mendTheTable() {
    users.run("drop function if exists interfere cascade");
    assertThat(sandbox.queues().drain(DEAD_LETTERS)).isEmpty();
  }

  @Test
  void theShopsLoginTakesTheNewPasswordExactlyAsItWasTyped() {
    String stored = "O'Hara." + email;
    long id = users.add(stored);
    long neighbour = users.add(address());
    String typed = " cafe\u0301 🐇 " + chosen;

    visitor.forgot(" " + stored.toUpperCase(Locale.ROOT)).expect(200);
    JsonNode mail = Inbox.awaitOnly(email);
    visitor.reset(Visitor.tokenIn(mail.path("Text").asString()), typed).expect(204);

    assertThat(mail.at("/To/0/Address").asString()).isEqualTo(stored);
    assertThat(users.signsIn(id, typed)).isTrue();
    assertThat(users.signsIn(id, typed.strip())).isFalse();
    assertThat(users.signsIn(neighbour, typed)).isFalse();
    Inbox.awaitAbout(email, "password was changed", 1);
  }

  @Test
  void aPasswordThatBcryptWouldCutShortIsRefused() {
    long id = users.add(email);
    String token = visitor.token(email);
    String longest = "ü".repeat(18) + UUID.randomUUID();

    assertThat(visitor.reset(token, longest + "x").expect(422).text()).contains("72 bytes");

    visitor.reset(token, longest).expect(204);
    assertThat(users.signsIn(id, longest)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"raise 'no such hash: %', new.kennwort", "return null", "perform pg_sleep(20)"})
  void anUpdateThatIsRolledBackGivesTheTokenBack(String interference) {
    long id = users.add(email);
    String token = visitor.token(email);
    interfere("trigger interfere before update on \"Kunden\"", interference);

    assertThat(visitor.reset(token, chosen).expect(503).text()).contains("link still works");

    assertThat(users.signsIn(id, chosen)).isFalse();
    assertThat(passwords.process().output()).doesNotContain("$2y$");
    mendTheTable();
    visitor.reset(token, chosen).expect(204);
  }

  @Test
  void aCommitWithNoAnswerSpendsTheTokenAndTellsTheOwner() {
    users.add(email);
    String token = visitor.token(email);
    interfere(
        "constraint trigger interfere after update on \"Kunden\" initially deferred",
        "perform pg_terminate_backend(pg_backend_pid()), pg_sleep(1)");

    Http.Answer answer = visitor.reset(token, chosen).expect(503);

    assertThat(answer.json().path("outcome").asString()).isEqualTo("unknown");
    Inbox.awaitAbout(email, "may have changed", 1);
    visitor.reset(token, chosen).expect(400);
  }

  @ParameterizedTest
  @ValueSource(strings = {"aktiv = false", "mail = 'x' || mail", "kennwort = 'set by the shop'"})
  void aLinkDiesWhenTheShopChangesTheAccount(String change) {
    long id = users.add(email);
    String token = visitor.token(email);

    users.run("update \"Kunden\" set " + change + " where nr = " + id);

    visitor.reset(token, chosen).expect(400);
  }

  @Test
  void anAddressWithTwoAccountsIsADeadLetterThatNamesTheCause() {
    users.add(email);
    users.add(email.toUpperCase(Locale.ROOT));

    visitor.forgot(email).expect(200);

    assertThat(sandbox.queues().take(DEAD_LETTERS, 1).get(0).header("warren-cause"))
        .contains("several rows");
    assertThat(Inbox.of(email)).isEmpty();
  }

  @Test
  void requestsWaitWhileTheLookupIsBrokenAndHealthSaysWhy() {
    users.add(email);
    users.run("alter table \"Kunden\" rename aktiv to gesperrt");
    try {
      visitor.forgot(email).expect(200);
      await().until(() -> passwords.api().get("/actuator/health").text().contains("aktiv"));
    } finally {
      users.run("alter table \"Kunden\" rename gesperrt to aktiv");
    }

    visitor.reset(mailedTokens(email, 1).get(0), chosen).expect(204);
  }

  @Test
  void theBuiltInAccountsAreOff() {
    assertThat(
            passwords
                .api()
                .post("/api/v1/accounts", Instance.login(email, chosen))
                .expect(404)
                .text())
        .contains("built-in accounts are off");
  }

  private static void interfere(String trigger, String statement) {
    users.run(
        "create function interfere() returns trigger language plpgsql as $$ begin "
            + statement
            + "; return new; end $$");
    users.run("create " + trigger + " for each row execute function interfere()");
  }
}
