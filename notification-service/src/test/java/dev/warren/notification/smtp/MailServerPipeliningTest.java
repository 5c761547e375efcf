package dev.warren.notification.smtp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.notification.compose.Letter;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The next mail's envelope leaves with the end of the mail before. */
class MailServerPipeliningTest {
  private final List<String> events = new CopyOnWriteArrayList<>();
  private ServerSocket server;
  private MailServer client;
  private MailServer.Line line;

  @BeforeEach
  void start() throws IOException {
    server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    new Thread(this::serve).start();
    client = PlainClient.of(server.getLocalPort());
    line = client.line();
  }

  @AfterEach
  void stop() throws IOException {
    line.close();
    client.close();
    server.close();
  }

  @Test
  void theNextEnvelopeWaitsForNoReply() {
    assertThat(send("unanswered", "b").isAccepted()).isTrue();
    assertThat(send("b", null).isAccepted()).isTrue();

    assertThat(events).containsExactly("connection", "unanswered to unanswered", "b to b");
  }

  @Test
  void anEnvelopeThatGetsNoMailIsTakenBack() {
    send("a", "b");
    send("c", "d");
    line.close();
    send("e", null);

    assertThat(events)
        .containsExactly("connection", "a to a", "connection", "c to c", "connection", "e to e");
  }

  @Test
  void aLateRecordHoldsBackTheContentOfAMailThatHasBegun() {
    var late =
        new Receipt() {
          @Override
          public boolean isWrittenWithin(Duration time) {
            return false;
          }

          @Override
          public void awaitWritten() {}
        };
    line.send(letterTo("a"), addressOf("b"), _ -> late);

    assertThat(send("b", null).stage()).isEqualTo(Reply.Stage.HELD_BACK);
    send("c", null);
    assertThat(events).containsExactly("connection", "a to a", "connection", "c to c");
  }

  @Test
  void eachMailGetsItsOwnRecipientAndReplyWhateverWasAnnounced() {
    var random = new Random(7);
    List<String> kinds = List.of("ada", "ada", "ada", "zoë", "unknown", "spam");
    List<String> names =
        random
            .ints(300, 0, kinds.size())
            .mapToObj(kind -> kinds.get(kind) + random.nextInt(3))
            .toList();
    var taken = new ArrayList<String>();

    for (int place = 0; place < names.size() - 2; place++) {
      String name = names.get(place);
      Reply reply = send(name, names.get(place + (random.nextInt(5) == 0 ? 2 : 1)));
      assertThat(reply.summary())
          .as(name)
          .isEqualTo(
              name.startsWith("unknown")
                  ? "SMTP 550 at recipient"
                  : name.startsWith("spam") ? "SMTP 552 at end_of_data" : "SMTP 250 at accepted");
      if (reply.isAccepted()) {
        taken.add(name + " to " + name);
      }
    }

    assertThat(events).filteredOn(event -> !event.equals("connection")).isEqualTo(taken);
  }

  private Reply send(String name, String next) {
    return line.send(letterTo(name), next == null ? null : addressOf(next), _ -> Receipt.NONE);
  }

  private static Letter letterTo(String name) {
    return new Letter(addressOf(name), List.of((name + "\r\n").getBytes(UTF_8)));
  }

  private static String addressOf(String name) {
    return name + "@example.com";
  }

  /** One connection after another, so that the events have one order. */
  private void serve() {
    while (!server.isClosed()) {
      try (Socket socket = server.accept()) {
        events.add("connection");
        converse(socket);
      } catch (IOException _) {
        // The client has hung up, or the test is over.
      }
    }
  }

  /** The reply to the mail for "unanswered" comes only with that to the next DATA. */
  private void converse(Socket socket) throws IOException {
    socket.setTcpNoDelay(true);
    var in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    var replies = new StringBuilder();
    var content = new StringBuilder();
    String to = "";
    boolean inMail = false;
    socket.getOutputStream().write("220 ready\r\n".getBytes(UTF_8));
    boolean silent = false;
    for (String text = in.readLine(); text != null; text = in.readLine()) {
      if (inMail && !text.equals(".")) {
        content.append(text);
        continue;
      }
      String reply = "250 ok";
      if (inMail) {
        inMail = false;
        silent = to.equals("unanswered");
        if (to.startsWith("spam")) {
          reply = "552 spam";
        } else {
          events.add(content + " to " + to);
        }
        content.setLength(0);
      } else if (text.startsWith("EHLO")) {
        reply = "250-hello\r\n250-SMTPUTF8\r\n250 PIPELINING";
      } else if (text.startsWith("RCPT")) {
        to = text.substring(text.indexOf('<') + 1, text.indexOf('@'));
        reply = to.startsWith("unknown") ? "550 no such user" : reply;
      } else if (text.equals("DATA")) {
        silent = false;
        inMail = !to.startsWith("unknown");
        reply = inMail ? "354 go on" : "554 no recipients";
      }
      replies.append(reply).append("\r\n");
      if (!silent) {
        socket.getOutputStream().write(replies.toString().getBytes(UTF_8));
        replies.setLength(0);
      }
    }
  }
}
