package dev.warren.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The local inbox, read through its API. */
public record Mailpit(Http api) {
  private static final Duration MAIL_TIMEOUT = Duration.ofSeconds(60);

  /** The summaries of the mails for an address or a domain, newest first. */
  public List<JsonNode> mailsTo(String address) {
    String query = URLEncoder.encode("to:" + address, UTF_8);
    return api.get("/api/v1/search?limit=10000&query=" + query)
        .expect(200)
        .json()
        .path("messages")
        .valueStream()
        .toList();
  }

  /** The whole of a mail, decoded. */
  public JsonNode open(JsonNode summary) {
    return api.get("/api/v1/message/" + summary.path("ID").asString()).expect(200).json();
  }

  /** Waits for a number of mails, and prints and returns what has come by then. */
  List<String> awaitAndPrint(String address, int count) {
    Waiting.until(MAIL_TIMEOUT, () -> mailsTo(address).size() >= count);
    List<String> arrived =
        mailsTo(address).stream()
            .map(mail ->
                mail.at("/To/0/Address").asString() + ": " + mail.path("Subject").asString())
            .sorted()
            .toList();
    System.out.printf("%nMails that arrived:%n");
    arrived.forEach(mail -> System.out.println("  " + mail));
    return arrived;
  }
}
