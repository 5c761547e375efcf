package dev.warren.notification.smtp;

import dev.warren.notification.compose.Sender;
import dev.warren.runtime.Packets;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import java.io.IOException;
import java.net.Socket;
import java.util.HashMap;
import java.util.Properties;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.eclipse.angus.mail.util.SocketFetcher;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.pem.PemSslStoreBundle;
import org.springframework.boot.ssl.pem.PemSslStoreDetails;

/** Turns the settings into Jakarta Mail's, whose defaults are no timeouts and optional TLS. */
final class SmtpSessions {
  private static final String PREFIX = "mail.smtp";

  private SmtpSessions() {}

  static Session create(SmtpSettings settings, Sender sender, ScheduledThreadPoolExecutor timer) {
    String timeout = String.valueOf(settings.timeout().toMillis());
    var tls = settings.tls();
    var smtp = new HashMap<String, Object>();
    smtp.put("connectiontimeout", timeout);
    smtp.put("timeout", timeout);
    smtp.put("writetimeout", timeout);
    smtp.put("executor.writetimeout", timer);
    smtp.put("quitwait", false);
    smtp.put("from", sender.address());
    smtp.put("localhost", sender.domain());
    smtp.put("socketFactory", new Packets());
    smtp.put("socketFactory.fallback", false);

    smtp.put("starttls.enable", tls == SmtpSettings.Tls.AUTO);
    smtp.put("starttls.required", tls == SmtpSettings.Tls.STARTTLS);
    smtp.put("ssl.checkserveridentity", true);
    if (!settings.caCertificate().isBlank()) {
      var trusted = PemSslStoreDetails.forCertificates(settings.caCertificate());
      var bundle = SslBundle.of(new PemSslStoreBundle(null, trusted));
      smtp.put("ssl.socketFactory", bundle.createSslContext().getSocketFactory());
    }

    var properties = new Properties();
    smtp.forEach((name, value) -> properties.put(PREFIX + "." + name, value));
    // Without this a non-ASCII address is cut to its low bytes, which is another recipient.
    properties.setProperty("mail.mime.allowutf8", "true");
    return Session.getInstance(properties);
  }

  /**
   * Implicit TLS on top of {@link Packets}, which Jakarta Mail would pass over for a socket of its
   * own once it has a certificate to trust.
   */
  static Socket openWithTls(Session session, SmtpSettings settings) throws MessagingException {
    Properties properties = session.getProperties();
    try {
      Socket plain = SocketFetcher.getSocket(settings.host(), settings.port(), properties, PREFIX);
      return SocketFetcher.startTLS(plain, settings.host(), properties, PREFIX);
    } catch (IOException e) {
      throw new MessagingException(
          "Could not connect to " + settings.host() + ":" + settings.port(), e);
    }
  }
}
