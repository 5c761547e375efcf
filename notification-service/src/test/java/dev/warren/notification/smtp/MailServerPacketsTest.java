package dev.warren.notification.smtp;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.notification.compose.Letter;
import dev.warren.runtime.Packets;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A server may take a mail and hang up. If the next envelope were still to be written then, the
 * failed write would end the TLS session with the reply unread, and the mail would go twice.
 */
class MailServerPacketsTest {
  // Short ones, and those that end around where the socket's buffer does.
  private static final List<Letter> LETTERS =
      IntStream.range(0, 60)
          .flatMap(step -> IntStream.of(2 + step * 500, Packets.MOST_BYTES_HELD - step * 10))
          .mapToObj(size ->
              new Letter(
                  "ada@example.com", List.of(("x".repeat(size - 2) + "\r\n").getBytes(US_ASCII))))
          .toList();
  private static LocalhostCertificate certificate;

  private final List<Boolean> nextEnvelopeHadCome = new CopyOnWriteArrayList<>();

  @BeforeAll
  static void makeCertificate(@TempDir Path folder) throws Exception {
    certificate = LocalhostCertificate.makeIn(folder);
  }

  @ParameterizedTest
  @EnumSource(names = {"IMPLICIT", "STARTTLS"})
  void theEndOfAMailAndTheNextEnvelopeArriveTogether(SmtpSettings.Tls tls) throws IOException {
    try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        MailServer client = PlainClient.of(server.getLocalPort(), tls, certificate.pem());
        MailServer.Line line = client.line()) {
      new Thread(() -> serve(server, tls)).start();

      for (Letter letter : LETTERS) {
        assertThat(line.send(letter, letter.recipient(), _ -> Receipt.NONE).isAccepted()).isTrue();
      }
    }

    assertThat(nextEnvelopeHadCome).hasSameSizeAs(LETTERS).containsOnly(true);
  }

  private void serve(ServerSocket server, SmtpSettings.Tls tls) {
    try (Socket wire = server.accept()) {
      wire.setTcpNoDelay(true);
      if (tls == SmtpSettings.Tls.STARTTLS) {
        var in = linesOf(wire);
        say(wire, "220 ready");
        in.readLine();
        say(wire, "250-hello\r\n250 STARTTLS");
        in.readLine();
        say(wire, "220 go on");
      }
      Socket secured = certificate.serverTls().getSocketFactory().createSocket(wire, null, true);
      if (tls == SmtpSettings.Tls.IMPLICIT) {
        say(secured, "220 ready");
      }
      converse(secured, wire);
    } catch (IOException _) {
      // The client has hung up.
    }
  }

  /** Each command is a TLS record of its own, so those that follow stay on the wire until read. */
  private void converse(Socket secured, Socket wire) throws IOException {
    var in = linesOf(secured);
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      switch (line.split(" ", 2)[0]) {
        case "EHLO" -> say(secured, "250-hello\r\n250 PIPELINING");
        case "MAIL", "RCPT" -> say(secured, "250 ok");
        case "DATA" -> say(secured, "354 go on");
        case "." -> {
          nextEnvelopeHadCome.add(wire.getInputStream().available() > 0);
          say(secured, "250 taken");
        }
        default -> {}
      }
    }
  }

  private static BufferedReader linesOf(Socket socket) throws IOException {
    return new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
  }

  private static void say(Socket socket, String reply) throws IOException {
    socket.getOutputStream().write((reply + "\r\n").getBytes(US_ASCII));
  }
}
