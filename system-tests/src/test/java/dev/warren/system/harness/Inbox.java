package dev.warren.system.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Http;
import dev.warren.launcher.Mailpit;
import dev.warren.launcher.Port;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The mails that Mailpit has taken, decoded by it. */
public final class Inbox {
  private static final Mailpit MAILPIT =
      new Mailpit(new Http(Servers.shared().ports().url(Port.MAILPIT)));

  private Inbox() {}

  /** The summaries of the mails for an address, newest first. */
  public static List<JsonNode> of(String address) {
    return MAILPIT.mailsTo(address);
  }

  public static List<String> subjectsOf(String address) {
    return of(address).stream().map(mail -> mail.path("Subject").asString()).toList();
  }

  /** Waits for the one mail of an address, and returns it whole. */
  public static JsonNode awaitOnly(String address) {
    List<JsonNode> mails = await().until(() -> of(address), found -> !found.isEmpty());
    assertThat(mails).hasSize(1);
    return MAILPIT.open(mails.get(0));
  }

  /** Waits for exactly that many mails whose subject has these words, and returns them whole. */
  public static List<JsonNode> awaitAbout(String address, String words, int count) {
    List<JsonNode> mails =
        await()
            .until(
                () ->
                    of(address).stream()
                        .filter(mail -> mail.path("Subject").asString().contains(words))
                        .toList(),
                found -> found.size() >= count);
    assertThat(mails).hasSize(count);
    return mails.stream().map(MAILPIT::open).toList();
  }
}
