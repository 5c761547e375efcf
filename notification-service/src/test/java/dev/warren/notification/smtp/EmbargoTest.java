package dev.warren.notification.smtp;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

class EmbargoTest {
  private static final Reply BLOCKED = new Reply(Reply.Stage.RECIPIENT, 554, "554 5.7.1 Denied");
  private static final Reply ACCEPTED = new Reply(Reply.Stage.ACCEPTED, 250, "250 ok");

  private Instant now = Instant.EPOCH;
  private final Embargo embargo = new Embargo(((InstantSource) () -> now).withZone(ZoneOffset.UTC));

  @Test
  void aSpentQuotaIsAnOutageThatEndsByItself() {
    embargo.observe("ada", new Reply(Reply.Stage.DATA, 550, "550 5.4.5 Daily limit exceeded"));
    assertThat(embargo.cause()).get().asString().contains("quota");

    now = now.plusSeconds(15);
    assertThat(embargo.cause()).isEmpty();
  }

  @Test
  void aRefusalThatTheProbeCanSeeBeginsNone() {
    var refusal = new Reply(Reply.Stage.SENDER, 530, "530 5.7.0 Log in first");

    List.of("ada", "bo", "cy").forEach(recipient -> embargo.observe(recipient, refusal));

    assertThat(embargo.cause()).isEmpty();
  }

  @Test
  void onlyThreeDifferentRecipientsInARowProveThatTheSenderIsRefused() {
    List.of("ada", "ada", "ada", "bo").forEach(recipient -> embargo.observe(recipient, BLOCKED));
    embargo.observe("cy", ACCEPTED);
    List.of("di", "ed").forEach(recipient -> embargo.observe(recipient, BLOCKED));
    assertThat(embargo.cause()).isEmpty();

    embargo.observe("flo", BLOCKED);
    assertThat(embargo.cause()).isPresent();
  }
}
