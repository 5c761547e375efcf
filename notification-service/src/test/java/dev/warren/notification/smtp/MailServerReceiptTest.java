package dev.warren.notification.smtp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.notification.compose.Letter;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.subethamail.smtp.server.SMTPServer;

/** A crash repeats at most one mail for each connection. */
class MailServerReceiptTest {
  private final List<String> events = new CopyOnWriteArrayList<>();
  private SMTPServer server;
  private MailServer client;

  @BeforeEach
  void start() {
    server =
        SMTPServer.port(0)
            .bindAddress(InetAddress.getLoopbackAddress())
            .messageHandler((_, _, to, _) -> events.add("taken " + to))
            .build();
    server.start();
    client = PlainClient.of(server.getPortAllocated());
  }

  @AfterEach
  void stop() {
    client.close();
    server.stop();
  }

  @Test
  void aMailFollowsTheRecordOfTheOneBefore() {
    send("a@example.com", true);
    send("b@example.com", true);

    assertThat(events)
        .containsExactly("taken a@example.com", "written a@example.com", "taken b@example.com");
  }

  @Test
  void aRecordThatIsLateHoldsTheNextMailBackAlsoFromANewConnection() {
    send("a@example.com", false);

    assertThat(send("b@example.com", true).stage()).isEqualTo(Reply.Stage.HELD_BACK);
    assertThat(send("c@example.com", true).isAccepted()).isTrue();
    assertThat(events)
        .containsExactly("taken a@example.com", "written a@example.com", "taken c@example.com");
  }

  private Reply send(String to, boolean recordedInTime) {
    var receipt =
        new Receipt() {
          @Override
          public boolean isWrittenWithin(Duration time) {
            return recordedInTime && events.add("written " + to);
          }

          @Override
          public void awaitWritten() {
            events.add("written " + to);
          }
        };
    try (MailServer.Line line = client.line()) {
      return line.send(
          new Letter(to, List.of("Subject: Hello\r\n\r\nHello\r\n".getBytes(UTF_8))),
          null,
          _ -> receipt);
    }
  }
}
