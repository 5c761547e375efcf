package dev.warren.system.shop;

import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Samples.json;
import static dev.warren.system.harness.Samples.order;
import static dev.warren.system.harness.Samples.race;
import static dev.warren.system.harness.Samples.unique;
import static dev.warren.system.harness.Shop.NOTIFICATIONS;
import static dev.warren.system.harness.Shop.ORDERS;
import static dev.warren.system.harness.Shop.PASSWORDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Http;
import dev.warren.system.harness.Inbox;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class AnyMailIT {
  private static final String MAILS = "/api/v1/notifications";
  private static final String SUPPRESSIONS = "/api/v1/admin/suppressions";

  private final Http shop = NOTIFICATIONS.api();
  private final Http admin = NOTIFICATIONS.admin();
  private final String email = address();

  @Test
  void aMessageArrivesAsTextAndOnceForItsKey() {
    ObjectNode mail = message();
    mail.withObject("data")
        .put("subject", "D'Arcy & <Zoë>\r\nBcc: x@example.com")
        .put("text", "<b>${1+1}</b> {0}\nSecond line");
    Http once = shop.with("Idempotency-Key", unique());

    List<String> places =
        race(10, _ -> once.post(MAILS, mail.toString()).expect(202).header("Location"));

    assertThat(Set.copyOf(places)).hasSize(1);
    awaitStatus(places.get(0), "SENT");
    JsonNode arrived = Inbox.awaitOnly(email);
    assertThat(arrived.path("Subject").asString()).isEqualTo("D'Arcy & <Zoë> Bcc: x@example.com");
    assertThat(arrived.path("Bcc")).isEmpty();
    assertThat(arrived.path("Text").asString())
        .isEqualToNormalizingNewlines("<b>${1+1}</b> {0}\nSecond line");
    assertThat(arrived.path("HTML").asString()).contains("&lt;b&gt;${1+1}&lt;/b&gt; {0}<br>");
    once.post(MAILS, message().toString()).expect(422);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'template': 'newsletter'}                           | 422 | must be one of
          {'template': '../parts/html'}                        | 422 | must be one of
          {'template': 'password-reset'}                       | 422 | only by password-service
          {'data': {'subject': 'Hi'}}                          | 422 | data.text
          {'data': {'subject': ' ', 'text': 'Hi'}}             | 422 | must give a subject
          {'data': {'subject': 'Hi', 'text': {}}}              | 422 | text is not of the kind
          {'data': {'subject': 'Hi', 'text': 'Hi', 'shop': 1}} | 422 | data.shop
          {'template': 'welcome'}                              | 422 | email
          {'sendAt': '2999-01-01T00:00:00Z'}                   | 422 | sendAt
          {'sendAt': '2027-01-01T10:00'}                       | 400 | sendAt
          {'to': 'a@example.com, b@example.com'}               | 400 | one mail address
          """)
  void whatCouldNeverBeSentIsRefusedAtTheCall(String change, int status, String cause) {
    assertThat(shop.post(MAILS, message().setAll(json(change)).toString()).expect(status).text())
        .contains(cause);
    assertThat(NOTIFICATIONS.list(MAILS + "?to=" + email)).isEmpty();
  }

  @Test
  void aMailWaitsForItsTimeAndCanBeWithdrawnUntilThen() {
    Instant soon = Instant.now().plusSeconds(2);
    String later = send(message().put("sendAt", soon.plusSeconds(3600).toString()));
    String first = send(message().put("sendAt", soon.toString()));

    assertThat(Instant.parse(awaitStatus(first, "SENT").at("/attempts/0/at").asString()))
        .isAfter(soon);

    awaitStatus(later, "QUEUED");
    shop.post(later + "/resend", "").expect(409);
    assertThat(shop.post(later + "/cancel", "").expect(200).json().path("status").asString())
        .isEqualTo("EXPIRED");
    shop.post(first + "/cancel", "").expect(409);
    Inbox.awaitOnly(email);
  }

  @Test
  void anOrdersMailCanBeSentAgainAndToAnotherAddress() {
    ObjectNode order = order(email, "UNTRACKED", 1000);
    order.withObject("customer").put("locale", "de_DE");
    String orderId = ORDERS.place(order).path("id").asString();
    JsonNode original = Inbox.awaitOnly(email);
    String record =
        MAILS
            + "/"
            + NOTIFICATIONS.list(MAILS + "?orderId=" + orderId).get(0).path("id").asString();
    awaitStatus(record, "SENT");
    String another = address();

    shop.post(record + "/resend", "{\"to\": \"%s\"}".formatted(another)).expect(202);
    shop.post(record + "/resend", "").expect(202);

    JsonNode copy = Inbox.awaitOnly(another);
    assertThat(copy.path("Text").asString()).contains("Gesamt: 2.550,00\u00a0£");
    assertThat(copy.path("HTML")).isEqualTo(original.path("HTML"));
    assertThat(Inbox.awaitAbout(email, "ist bestätigt", 2))
        .map(mail -> mail.path("MessageID"))
        .doesNotHaveDuplicates();
    assertThat(NOTIFICATIONS.list(MAILS + "?orderId=" + orderId)).hasSize(3);
  }

  @Test
  void aResetMailIsNeverSentAgain() {
    PASSWORDS.openAccount(email, "correct horse battery staple");
    PASSWORDS
        .anonymous()
        .with("X-Forwarded-For", "192.0.2.77")
        .post("/api/v1/password/forgot-password", "{\"email\": \"%s\"}".formatted(email))
        .expect(200);
    Inbox.awaitAbout(email, "Reset", 1);
    JsonNode record =
        NOTIFICATIONS.list(MAILS + "?to=" + email).stream()
            .filter(each -> each.path("template").asString().equals("password-reset"))
            .findAny()
            .orElseThrow();

    assertThat(
            shop.post(
                    MAILS + "/" + record.path("id").asString() + "/resend",
                    "{\"to\": \"%s\"}".formatted(address()))
                .expect(409)
                .text())
        .contains("never sent again");
  }

  @Test
  void aSuppressedAddressGetsNothingUntilItIsRemoved() {
    admin
        .post(
            SUPPRESSIONS,
            "{\"email\": \"%s\", \"note\": \"Asked by phone\"}"
                .formatted(email.toUpperCase(Locale.ROOT)))
        .expect(201);

    String suppressed = send(message());

    awaitStatus(suppressed, "SUPPRESSED");
    assertThat(Inbox.of(email)).isEmpty();
    assertThat(admin.get(SUPPRESSIONS + "?email=" + email).json().at("/items/0/note").asString())
        .isEqualTo("Asked by phone");
    admin.delete(SUPPRESSIONS + "/" + email).expect(204);
    admin.delete(SUPPRESSIONS + "/" + email).expect(404);
    shop.post(suppressed + "/resend", "").expect(202);
    Inbox.awaitOnly(email);
  }

  @Test
  void everyTemplateCanBePreviewedInBothLanguages() {
    JsonNode templates = admin.get("/api/v1/admin/templates").expect(200).json().path("items");

    assertThat(templates).hasSize(10);
    for (JsonNode template : templates) {
      String preview = "/api/v1/admin/templates/" + template.path("name").asString() + "/preview";
      assertThat(admin.get(preview).expect(200).json().path("html").asString())
          .contains("lang=\"en-GB\"", "Questions?");
      assertThat(admin.get(preview + "?locale=de-AT").expect(200).json().path("html").asString())
          .contains("lang=\"de-AT\"", "Fragen?");
    }
    assertThat(
            admin
                .post(
                    "/api/v1/admin/templates/welcome/preview",
                    "{\"data\": {\"email\": \"x@example.com\"}}")
                .expect(200)
                .text())
        .contains("x@example.com");
    admin.get("/api/v1/admin/templates/nothing/preview").expect(404);
  }

  private ObjectNode message() {
    return json("{'template': 'message', 'data': {'subject': 'Hello', 'text': 'There'}}")
        .put("to", email);
  }

  private String send(ObjectNode mail) {
    return shop.post(MAILS, mail.toString()).expect(202).header("Location");
  }

  private JsonNode awaitStatus(String place, String status) {
    return await()
        .until(
            () -> shop.get(place).expect(200).json(),
            mail -> mail.path("status").asString().equals(status));
  }
}
