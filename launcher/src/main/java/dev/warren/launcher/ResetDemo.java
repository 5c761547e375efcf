package dev.warren.launcher;

import java.net.URI;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;

/** Puts a password reset through a running Warren and tells what happened. */
final class ResetDemo {
  private static final String EMAIL = "di@example.org";
  private static final Pattern LINK = Pattern.compile("/reset#token=(\\w+)");
  private static final Duration LINK_TIMEOUT = Duration.ofSeconds(60);

  private final Http customer;
  private final Http shop;
  private final Mailpit inbox;

  ResetDemo(URI passwords, Mailpit inbox, String apiKey) {
    this.customer = new Http(passwords);
    this.shop = customer.withKey(apiKey);
    this.inbox = inbox;
  }

  /** Throws unless every step goes as it should and each mail arrives once. */
  void run() {
    System.out.println();
    String forgotten = randomPassword();
    String chosen = randomPassword();
    tell("Di opens an account", shop.post("/api/v1/accounts", login(forgotten)), 201);
    tell("She asks for a reset link", forgot(" Di@Example.org "), 200);
    tell("A stranger asks for one", forgot("nobody@example.org"), 200);

    String token = awaitToken();
    tell("She chooses \"123456\"", reset(token, "123456"), 422);
    tell("She chooses a better password", reset(token, chosen), 204);
    tell("The link is used again", reset(token, randomPassword()), 400);
    tell("Her old password signs in", shop.post("/api/v1/accounts/verify", login(forgotten)), 401);
    tell("Her new password signs in", shop.post("/api/v1/accounts/verify", login(chosen)), 204);

    String arrived = String.join("\n", inbox.awaitAndPrint("@example.org", 3));
    if (!arrived.matches("di@.*: Reset your .*\ndi@.*: Welcome .*\ndi@.* password was changed")) {
      throw new LaunchException("Only Di should have mail: a welcome, the link and a notice");
    }
  }

  private String awaitToken() {
    Waiting.until(LINK_TIMEOUT, () -> token().isPresent());
    return token().orElseThrow(() -> new LaunchException("The reset link did not arrive"));
  }

  private Optional<String> token() {
    return inbox.mailsTo(EMAIL).stream()
        .flatMap(mail -> LINK.matcher(inbox.open(mail).path("Text").asString()).results())
        .map(link -> link.group(1))
        .findFirst();
  }

  private Http.Answer forgot(String typed) {
    return customer.post("/api/v1/password/forgot-password", "{\"email\": \"" + typed + "\"}");
  }

  private Http.Answer reset(String token, String password) {
    return customer.post(
        "/api/v1/password/reset-password",
        "{\"token\": \"%s\", \"password\": \"%s\"}".formatted(token, password));
  }

  private static String login(String password) {
    return "{\"email\": \"%s\", \"password\": \"%s\"}".formatted(EMAIL, password);
  }

  private static String randomPassword() {
    return HexFormat.of().formatHex(Secrets.randomBytes(32));
  }

  private static void tell(String story, Http.Answer answer, int expected) {
    String words =
        switch (answer.expect(expected).status()) {
          case 200 -> answer.text();
          case 201 -> "created";
          case 204 -> "accepted";
          default -> answer.json().path("detail").asString();
        };
    System.out.printf("%-32s%d  %s%n", story, answer.status(), words);
  }
}
