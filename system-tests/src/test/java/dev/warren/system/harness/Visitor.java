package dev.warren.system.harness;

import dev.warren.launcher.Http;
import dev.warren.launcher.Ports;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import tools.jackson.databind.json.JsonMapper;

/** Someone who uses password-service's public calls, from a network address of their own. */
public record Visitor(Http http) {
  /** Makes a service believe the address that a visitor gives. */
  public static final Map.Entry<String, String> BEHIND_PROXY =
      Map.entry("TRUSTED_PROXIES", Ports.LOOPBACK);

  private static final Pattern TOKEN = Pattern.compile("/reset#token=([0-9a-f]{64})\\b");
  private static final AtomicInteger visitors = new AtomicInteger();

  public static Visitor of(Instance service) {
    int number = visitors.incrementAndGet();
    return at(service, "10.1.%d.%d".formatted(number / 256, number % 256));
  }

  public static Visitor at(Instance service, String forwardedFor) {
    return new Visitor(service.anonymous().with("X-Forwarded-For", forwardedFor));
  }

  /** A password that the rules accept. */
  public static String password() {
    return "burrow " + UUID.randomUUID();
  }

  public static String tokenIn(String text) {
    return TOKEN.matcher(text).results().findFirst().orElseThrow().group(1);
  }

  /** Waits for exactly that many links to have been mailed to an address, and gives the tokens. */
  public static List<String> mailedTokens(String address, int count) {
    return Inbox.awaitAbout(address, "Reset your", count).stream()
        .map(mail -> tokenIn(mail.path("Text").asString()))
        .toList();
  }

  /** Asks for an address's first link, and takes the token from the mail. */
  public String token(String address) {
    forgot(address).expect(200);
    return mailedTokens(address, 1).get(0);
  }

  public Http.Answer forgot(String email) {
    return post("forgot-password", Map.of("email", email));
  }

  public Http.Answer check(String token) {
    return post("check-token", Map.of("token", token));
  }

  public Http.Answer reset(String token, String password) {
    return post("reset-password", Map.of("token", token, "password", password));
  }

  private Http.Answer post(String call, Map<String, String> body) {
    return http.post("/api/v1/password/" + call, JsonMapper.shared().writeValueAsString(body));
  }
}
