package dev.warren.notification.smtp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.warren.notification.compose.Letter;
import dev.warren.notification.compose.Sender;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.subethamail.smtp.auth.EasyAuthenticationHandlerFactory;
import org.subethamail.smtp.auth.LoginFailedException;
import org.subethamail.smtp.server.SMTPServer;

/** Logins and TLS, against an SMTP server with a certificate for localhost. */
class MailServerSecurityTest {
  private static final String MIME = "Subject: Hello\r\n\r\n.Hello\r\n";
  private static final Letter LETTER = new Letter("ada@example.com", List.of(MIME.getBytes(UTF_8)));
  private static SSLContext serverTls;
  private static String certificate;

  private final List<String> logins = new CopyOnWriteArrayList<>();
  private final List<String> received = new CopyOnWriteArrayList<>();
  private SMTPServer server;
  private MailServer client;

  @BeforeAll
  static void makeCertificate(@TempDir Path folder) throws Exception {
    var made = LocalhostCertificate.makeIn(folder);
    serverTls = made.serverTls();
    certificate = made.pem();
  }

  @AfterEach
  void stop() {
    if (server != null) {
      client.close();
      server.stop();
    }
  }

  @Test
  void logsInOverStartTlsOnceForManyMails() {
    start(withStartTls(), "localhost", "right", SmtpSettings.Tls.AUTO, certificate);

    assertThat(List.of(send(), send(), send())).allMatch(Reply::isAccepted);

    assertThat(logins).containsExactly("shop:right");
    assertThat(received).hasSize(3).allMatch(mail -> mail.endsWith(MIME));
  }

  @Test
  void logsInOverImplicitTls() {
    start(
        plain().serverSocketFactory(serverTls),
        "localhost",
        "right",
        SmtpSettings.Tls.IMPLICIT,
        certificate);

    assertThat(send().isAccepted()).isTrue();
    assertThat(logins).containsExactly("shop:right");
  }

  @Test
  void aRefusedLoginIsAnOutage() {
    start(withStartTls(), "localhost", "wrong", SmtpSettings.Tls.AUTO, certificate);

    Reply reply = send();

    assertThat(reply.code()).isEqualTo(535);
    assertThat(reply.isMailboxRefused()).isFalse();
    assertThat(client.dependency().confirmOutage()).isTrue();
  }

  @Test
  void neverSendsTheLoginToAServerWithoutTls() {
    start(plain(), "localhost", "right", SmtpSettings.Tls.AUTO, certificate);

    assertRefusedBeforeLogin("STARTTLS is required");
  }

  @Test
  void neverSendsTheLoginToAServerItCannotTrust() {
    start(withStartTls(), "localhost", "right", SmtpSettings.Tls.AUTO, "");

    assertRefusedBeforeLogin("certification path");
  }

  @Test
  void neverSendsTheLoginToAServerOfAnotherName() {
    start(withStartTls(), "127.0.0.1", "right", SmtpSettings.Tls.AUTO, certificate);

    assertRefusedBeforeLogin("127.0.0.1");
  }

  @Test
  void implicitTlsChecksTheCertificateToo() {
    start(
        plain().serverSocketFactory(serverTls),
        "localhost",
        "right",
        SmtpSettings.Tls.IMPLICIT,
        "");
    assertRefusedBeforeLogin("certification path");
  }

  @Test
  void implicitTlsChecksTheNameToo() {
    start(
        plain().serverSocketFactory(serverTls),
        "127.0.0.1",
        "right",
        SmtpSettings.Tls.IMPLICIT,
        certificate);
    assertRefusedBeforeLogin("subject alternative names");
  }

  @Test
  void refusesSettingsThatWouldSendTheLoginInTheClear() {
    assertThatThrownBy(() ->
            new SmtpSettings(
                "mail",
                25,
                "shop",
                "right",
                SmtpSettings.Tls.NONE,
                "",
                1,
                1,
                Duration.ofSeconds(1)))
        .hasMessageContaining("in the clear");
  }

  private void assertRefusedBeforeLogin(String cause) {
    assertThat(send().words()).contains(cause);
    assertThat(logins).isEmpty();
    assertThat(received).isEmpty();
  }

  private Reply send() {
    try (MailServer.Line line = client.line()) {
      return line.send(LETTER, null, _ -> Receipt.NONE);
    }
  }

  private SMTPServer.Builder plain() {
    return SMTPServer.port(0)
        .bindAddress(InetAddress.getLoopbackAddress())
        .requireAuth()
        .authenticationHandlerFactory(
            new EasyAuthenticationHandlerFactory((username, password, _) -> {
              logins.add(username + ":" + password);
              if (!password.equals("right")) {
                throw new LoginFailedException();
              }
            }))
        .messageHandler((_, _, _, data) -> received.add(new String(data, UTF_8)));
  }

  private SMTPServer.Builder withStartTls() {
    return plain().enableTLS().requireTLS().startTlsSocketFactory(serverTls, false);
  }

  private void start(
      SMTPServer.Builder builder,
      String host,
      String password,
      SmtpSettings.Tls tls,
      String trusted) {
    server = builder.build();
    server.start();
    var settings =
        new SmtpSettings(
            host,
            server.getPortAllocated(),
            "shop",
            password,
            tls,
            trusted,
            2,
            1,
            Duration.ofSeconds(30));
    client =
        new MailServer(
            new MailServer.Lane("mail server", 2, true),
            settings,
            new Sender("shop@example.com", null),
            Clock.systemUTC());
  }
}
