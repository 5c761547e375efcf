package dev.warren.notification.smtp;

import dev.warren.notification.compose.Sender;
import java.time.Clock;
import java.time.Duration;

/** A client with one connection and no login, for a server that a test has started. */
final class PlainClient {
  private PlainClient() {}

  static MailServer of(int port) {
    return of(port, SmtpSettings.Tls.AUTO, "");
  }

  static MailServer of(int port, SmtpSettings.Tls tls, String trusted) {
    var settings =
        new SmtpSettings("localhost", port, "", "", tls, trusted, 1, 1, Duration.ofSeconds(10));
    return new MailServer(
        new MailServer.Lane("mail server", 1, false),
        settings,
        new Sender("shop@example.com", null),
        Clock.systemUTC());
  }
}
