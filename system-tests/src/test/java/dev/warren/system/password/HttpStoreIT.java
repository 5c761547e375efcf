package dev.warren.system.password;

import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Visitor.mailedTokens;
import static dev.warren.system.harness.Visitor.password;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Service;
import dev.warren.system.harness.Inbox;
import dev.warren.system.harness.Instance;
import dev.warren.system.harness.Queues;
import dev.warren.system.harness.Sandbox;
import dev.warren.system.harness.ShopCallbacks;
import dev.warren.system.harness.ShopCallbacks.Answer;
import dev.warren.system.harness.Visitor;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A reset against a shop's callbacks, with their refusals and timeouts. */
class HttpStoreIT {
  private static final String DEAD_LETTERS = "password-service.dlq";

  @AutoClose private static final Sandbox sandbox = new Sandbox("http");
  @AutoClose private static final ShopCallbacks shop = new ShopCallbacks();
  private static Instance passwords;

  private final Visitor visitor = Visitor.of(passwords);
  private final String email = address();
  private final int id = shop.add(email);
  private final String chosen = password();

  @BeforeAll
  static void start() {
    var settings = new HashMap<>(shop.settings());
    settings.putAll(Map.ofEntries(Visitor.BEHIND_PROXY));
    Instance notifications = sandbox.launch(Service.NOTIFICATION, Map.of());
    passwords = sandbox.launch(Service.PASSWORD, settings).awaitReady();
    notifications.awaitReady();
  }

  @AfterEach
  void behave() {
    shop.onLookup(_ -> null);
    shop.onSetPassword(_ -> null);
    assertThat(sandbox.queues().drain(DEAD_LETTERS)).isEmpty();
    assertThat(passwords.process().output()).doesNotContain(chosen);
  }

  @Test
  void theShopGetsThePasswordSignedAndExactlyAsItWasTyped() {
    String typed = " \"cafe\u0301\" 🐇 " + chosen.repeat(3);

    visitor.reset(visitor.token(email), typed).expect(204);

    assertThat(shop.passwordOf(id)).contains(typed);
    Inbox.awaitAbout(email, "password was changed", 1);
  }

  @Test
  void theShopsRefusalOfAPasswordReachesTheCustomerAndGivesEveryTokenBack() {
    String first = visitor.token(email);
    visitor.forgot(email).expect(200);
    String second = mailedTokens(email, 2).get(0);
    shop.onSetPassword(_ -> new Answer(422, "{\"message\": \"You had " + chosen + " before\"}"));

    assertThat(visitor.reset(first, chosen).expect(422).json().path("detail").asString())
        .isEqualTo("password is not accepted: You had " + chosen + " before");

    behave();
    visitor.check(first).expect(200);
    visitor.reset(second, password()).expect(204);
    visitor.check(first).expect(400);
    Inbox.awaitAbout(email, "changed", 1);
  }

  @ParameterizedTest
  @ValueSource(ints = {401, 404, 429})
  void anyOtherRefusalGivesTheTokenBackToo(int status) {
    String token = visitor.token(email);
    shop.onSetPassword(call -> new Answer(status, call.toString()));

    assertThat(visitor.reset(token, chosen).expect(503).header("Retry-After")).isNotEmpty();

    behave();
    visitor.reset(token, chosen).expect(204);
    Inbox.awaitAbout(email, "changed", 1);
  }

  static Stream<Answer> answersThatProveNothing() {
    return Stream.of(
        ShopCallbacks.STALL,
        ShopCallbacks.STALL_IN_BODY,
        ShopCallbacks.HANG_UP,
        new Answer(500, ""),
        new Answer(307, ""),
        new Answer(200, "<html>Our autumn range</html>"));
  }

  @ParameterizedTest
  @MethodSource("answersThatProveNothing")
  void anUnknownOutcomeSpendsTheTokenAndTellsTheOwner(Answer answer) {
    String events = sandbox.queues().subscribe("warren.events", "password.#");
    String token = visitor.token(email);
    shop.onSetPassword(_ -> answer);
    int writes = shop.writes();

    assertThat(visitor.reset(token, chosen).expect(503).json().path("outcome").asString())
        .isEqualTo("unknown");

    visitor.reset(token, chosen).expect(400);
    assertThat(shop.writes()).isEqualTo(writes + 1);
    Inbox.awaitAbout(email, "may have changed", 1);
    assertThat(sandbox.queues().takeAbout(events, email))
        .extracting(event -> event.json().path("type").asString())
        .containsExactly("password.unconfirmed");
  }

  @Test
  void whileTheShopIsAwayRequestsWaitAndLinksAreKept() {
    String token = visitor.token(email);
    String other = address();
    shop.add(other);
    shop.stop();
    try {
      visitor.forgot(other).expect(200);
      assertThat(visitor.reset(token, chosen).expect(503).text()).contains("link still works");
      await().until(() -> health().contains("lookup callback cannot be reached"));
    } finally {
      shop.start();
    }

    mailedTokens(other, 1);
    visitor.reset(token, chosen).expect(204);
  }

  static Stream<Answer> brokenLookups() {
    return Stream.of(ShopCallbacks.STALL, new Answer(404, ""));
  }

  @ParameterizedTest
  @MethodSource("brokenLookups")
  void aBrokenLookupIsNotTakenForAnUnknownAddress(Answer answer) {
    shop.onLookup(_ -> answer);

    visitor.forgot(email).expect(200);

    await().until(() -> health().contains("lookup callback"));
    behave();
    mailedTokens(email, 1);
  }

  @Test
  void aLookupThatFailsForOneAddressIsRetriedAndHoldsNobodyUp() {
    String cursed = address();
    shop.onLookup(call -> call.toString().contains(cursed) ? new Answer(500, "") : null);

    visitor.forgot(cursed).expect(200);
    visitor.token(email);

    Queues.Received dead = sandbox.queues().take(DEAD_LETTERS, 1).get(0);
    assertThat(dead.header("warren-cause")).contains("answered 500");
    assertThat(dead.header("warren-attempts")).isEqualTo("3");
  }

  @Test
  void aCrashDuringTheWriteStillTellsTheOwnerAndSparesANewLink() {
    String token = visitor.token(email);
    var killed = new AtomicBoolean();
    shop.onSetPassword(_ -> {
      passwords.process().kill();
      killed.set(true);
      return ShopCallbacks.HANG_UP;
    });
    assertThatThrownBy(() -> visitor.reset(token, chosen)).isInstanceOf(UncheckedIOException.class);
    await().untilTrue(killed);
    behave();
    setDeadline("1 hour");
    passwords.process().start().awaitReady();

    visitor.reset(token, chosen).expect(400);
    visitor.forgot(email).expect(200);
    String next = mailedTokens(email, 2).get(0);
    assertThat(visitor.reset(next, chosen).expect(503).text()).contains("under way");
    setDeadline("0");

    Inbox.awaitAbout(email, "may have changed", 1);
    visitor.reset(token, chosen).expect(400);
    visitor.reset(next, chosen).expect(204);
  }

  @Test
  void aWriteThatCannotBeRecordedIsStillASuccessAndItsOwnerIsTold() {
    String token = visitor.token(email);
    var writing = new CompletableFuture<Boolean>();
    var databaseGone = new CompletableFuture<Answer>();
    shop.onSetPassword(_ -> {
      writing.complete(true);
      return databaseGone.join();
    });
    var answer =
        CompletableFuture.supplyAsync(
            () -> visitor.reset(token, chosen), work -> new Thread(work).start());
    writing.orTimeout(60, TimeUnit.SECONDS).join();

    sandbox.withoutDatabase(
        Service.PASSWORD,
        () -> {
          databaseGone.complete(new Answer(204, ""));
          answer.join().expect(204);
        });

    setDeadline("0");
    Inbox.awaitAbout(email, "may have changed", 1);
    visitor.reset(token, chosen).expect(400);
  }

  private static void setDeadline(String fromNow) {
    String sql = "update password_change set abandoned_at = now() + ?::interval";
    assertThat(sandbox.database(Service.PASSWORD).sql(sql).param(fromNow).update()).isOne();
  }

  private static String health() {
    return passwords.api().get("/actuator/health").text();
  }
}
