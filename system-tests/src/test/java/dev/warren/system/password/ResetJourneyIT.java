package dev.warren.system.password;

import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Shop.NOTIFICATIONS;
import static dev.warren.system.harness.Shop.PASSWORDS;
import static dev.warren.system.harness.Shop.SANDBOX;
import static dev.warren.system.harness.Visitor.mailedTokens;
import static dev.warren.system.harness.Visitor.password;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Http;
import dev.warren.launcher.Service;
import dev.warren.system.harness.Inbox;
import dev.warren.system.harness.Samples;
import dev.warren.system.harness.Visitor;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** A reset against the built-in accounts. */
class ResetJourneyIT {
  private final Visitor visitor = Visitor.of(PASSWORDS);
  private final String email = address();
  private final String oldPassword = password();
  private final String chosen = password();

  @Test
  void aLinkSetsANewPasswordOnceAndTheOwnerAndTheShopAreTold() {
    String events = SANDBOX.queues().subscribe("warren.events", "password.#");
    String id = PASSWORDS.openAccount(email, oldPassword);
    String token = visitor.token(email);

    visitor.http().get("/reset").expect(200);
    assertThat(visitor.check(token).expect(200).json().path("email").asString()).isEqualTo(email);
    PASSWORDS.verify(email, oldPassword).expect(204);
    visitor.reset(token, chosen).expect(204);

    PASSWORDS.verify(email, chosen).expect(204);
    PASSWORDS.verify(email, oldPassword).expect(401);
    visitor.reset(token, password()).expect(400);
    visitor.check(token).expect(400);
    assertThat(Inbox.awaitAbout(email, "password was changed", 1).get(0).toString())
        .contains(email)
        .doesNotContain(chosen, token);
    JsonNode event = SANDBOX.queues().takeAbout(events, email).get(0).json();
    assertThat(event.path("type").asString()).isEqualTo("password.changed");
    assertThat(event.at("/data/accountId").asString()).isEqualTo(id);
    await()
        .untilAsserted(() ->
            assertThat(NOTIFICATIONS.list("/api/v1/notifications?status=SENT&to=" + email))
                .noneMatch(mail -> mail.has("orderId"))
                .extracting(mail -> mail.path("template").asString())
                .containsExactlyInAnyOrder("welcome", "password-reset", "password-changed"));
  }

  @Test
  void theMailGoesToTheStoredAddressWithALinkThatNoHeaderCanChange() {
    String stored = "Ada." + email;
    PASSWORDS.openAccount(stored, oldPassword);
    var forger =
        visitor
            .http()
            .with("X-Forwarded-Host", "forged.example")
            .with("Forwarded", "host=forged.example")
            .with("Origin", "https://forged.example");

    new Visitor(forger).forgot(" \u00A0" + stored.toUpperCase(Locale.ROOT) + "\t\n").expect(200);

    JsonNode mail = Inbox.awaitAbout(stored, "Reset your", 1).get(0);
    assertThat(mail.at("/To/0/Address").asString()).isEqualTo(stored);
    String link =
        "http://127.0.0.1:%d/reset#token=%s"
            .formatted(PASSWORDS.port(), Visitor.tokenIn(mail.path("Text").asString()));
    assertThat(mail.path("Text").asString()).contains(link, "30 minutes");
    assertThat(mail.path("HTML").asString()).contains("href=\"" + link + "\"");
  }

  @Test
  void anUnknownAddressGetsTheSameAnswerAndNoMail() {
    PASSWORDS.openAccount(email, oldPassword);
    String nobody = address();
    var asking = new Visitor(visitor.http().with("X-Correlation-Id", Samples.unique()));

    Http.Answer unknown = asking.forgot(nobody);
    Http.Answer known = asking.forgot(email);

    assertThat(known.expect(200).text()).isEqualTo("Password reset email sent successfully");
    assertThat(unknown.expect(200).text()).isEqualTo(known.text());
    assertThat(withoutDate(unknown)).isEqualTo(withoutDate(known));
    mailedTokens(email, 1);
    String ended = "\\[" + known.header("X-Correlation-Id") + "] .* ends as NO_ACCOUNT";
    await().untilAsserted(() -> assertThat(PASSWORDS.process().output()).containsPattern(ended));
    assertThat(Inbox.of(nobody)).isEmpty();
  }

  @Test
  void aNewRequestRevokesNothingAndASuccessRevokesEverything() {
    PASSWORDS.openAccount(email, oldPassword);
    String first = visitor.token(email);
    visitor.forgot(email).expect(200);
    String second = mailedTokens(email, 2).get(0);
    assertThat(second).isNotEqualTo(first);

    visitor.reset(first, chosen).expect(204);

    visitor.reset(second, password()).expect(400);
    visitor.forgot(email).expect(200);
    visitor.reset(mailedTokens(email, 3).get(0), password()).expect(204);
  }

  @Test
  void aRefusedPasswordUsesNothingUp() {
    PASSWORDS.openAccount(email, oldPassword);
    String token = visitor.token(email);

    for (String refused :
        List.of("", "fourteen chars", "passwordpassword", email, "x".repeat(257))) {
      assertThat(visitor.reset(token, refused).expect(422).json().at("/errors/0/field").asString())
          .isEqualTo("password");
    }

    visitor.reset(token, chosen).expect(204);
  }

  @Test
  void everyCharacterOfALongPasswordCountsAndHowItWasTypedDoesNot() {
    PASSWORDS.openAccount(email, oldPassword);
    String start = " 兎🐇" + "ü".repeat(240);

    visitor.reset(visitor.token(email), start + "caf\u00E9 ").expect(204);

    PASSWORDS.verify(email, start + "cafe\u0301 ").expect(204);
    PASSWORDS.verify(email, start + "caf\u00E9").expect(401);
    PASSWORDS.verify(email, start + "cafe ").expect(401);
  }

  @Test
  void aTokenLastsThirtyMinutes() {
    String id = PASSWORDS.openAccount(email, oldPassword);
    String token = visitor.token(email);
    String age =
        "update reset_token set expires_at = expires_at - ?::interval where account_id = ?";

    SANDBOX.database(Service.PASSWORD).sql(age).params("28 minutes", id).update();
    visitor.check(token).expect(200);
    SANDBOX.database(Service.PASSWORD).sql(age).params("2 minutes", id).update();

    visitor.reset(token, chosen).expect(400);
    await()
        .until(() ->
            SANDBOX.count(Service.PASSWORD, "reset_token where account_id = '" + id + "'") == 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"email", "password", "deletion"})
  void aLinkDiesWithAChangeOfItsAccount(String change) {
    String path = "/api/v1/accounts/" + PASSWORDS.openAccount(email, oldPassword);
    String token = visitor.token(email);

    if (change.equals("deletion")) {
      PASSWORDS.api().delete(path).expect(204);
      PASSWORDS.openAccount(email, oldPassword);
    } else {
      String value = change.equals("email") ? address() : password();
      PASSWORDS.api().patch(path, "{\"%s\": \"%s\"}".formatted(change, value)).expect(200);
    }

    visitor.reset(token, chosen).expect(400);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          forgot-password | {}                                       | email is required
          forgot-password | {"email": "ada"}                         | email must be one mail address
          forgot-password | {"email": "a@b.example,c@d.example"}     | email must be one mail address
          forgot-password | {"email": "a@b.example\\nBcc: c@d.example"} | email must be one mail address
          forgot-password | {"email": ["a@b.example"]}               | email must be a string
          reset-password  | {"token": "0"}                           | password is required
          reset-password  | {"token": "", "password": "x"}           | token is wrong, used or expired
          reset-password  | {"token": "\\u0000", "password": "x"}    | token is wrong, used or expired
          reset-password  | {"token": "0", "password": "x", "id": 1} | id is not a known field
          """)
  void badInputIsNamed(String call, String body, String detail) {
    Http.Answer answer = visitor.http().post("/api/v1/password/" + call, body).expect(400);
    assertThat(answer.json().path("detail").asString()).startsWith(detail);
  }

  @Test
  void aLargeBodyAndAFormPostAreRefused() {
    assertThat(visitor.reset("0", "x".repeat(20_000)).expect(413).text()).contains("16 KiB");
    new Visitor(visitor.http().with("Content-Type", "text/plain")).forgot(email).expect(415);
  }

  @ParameterizedTest
  @ValueSource(strings = {"/forgot", "/reset"})
  void thePagesAreLockedDown(String path) {
    Http.Answer page = visitor.http().get(path).expect(200);

    assertThat(page.header("Content-Security-Policy"))
        .contains("default-src 'none'", "frame-ancestors 'none'")
        .doesNotContain("unsafe", "*");
    assertThat(page.header("Referrer-Policy")).isEqualTo("no-referrer");
    assertThat(page.header("Cache-Control")).contains("no-store");
    assertThat(page.header("Set-Cookie")).isEmpty();
  }

  private static Map<String, List<String>> withoutDate(Http.Answer answer) {
    var headers = new TreeMap<>(answer.headers().map());
    headers.keySet().removeIf("date"::equalsIgnoreCase);
    return headers;
  }
}
