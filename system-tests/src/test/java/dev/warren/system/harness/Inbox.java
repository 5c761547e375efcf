package dev.warren.system.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Http;
import dev.warren.launcher.Port;
import java.net.URLEncoder;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The mails that Mailpit has taken, decoded by it. */
public final class Inbox {
  private static final Http MAILPIT = new Http(Servers.shared().ports().url(Port.MAILPIT));

  private Inbox() {}

  /** The summaries of the mails for an address. */
  public static List<JsonNode> of(String address) {
    String query = URLEncoder.encode("to:" + address, UTF_8);
    return MAILPIT
        .get("/api/v1/search?limit=10000&query=" + query)
        .expect(200)
        .json()
        .path("messages")
        .valueStream()
        .toList();
  }

  public static List<String> subjectsOf(String address) {
    return of(address).stream().map(mail -> mail.path("Subject").asString()).toList();
  }

  /** Waits for the one mail of an address, and returns it whole. */
  public static JsonNode awaitOnly(String address) {
    List<JsonNode> mails = await().until(() -> of(address), found -> !found.isEmpty());
    assertThat(mails).hasSize(1);
    return MAILPIT.get("/api/v1/message/" + mails.get(0).path("ID").asString()).expect(200).json();
  }
}
