package dev.warren.notification.smtp;

import dev.warren.notification.compose.Sender;
import dev.warren.runtime.Packets;
import jakarta.mail.Session;
import java.util.HashMap;
import java.util.Properties;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.pem.PemSslStoreBundle;
import org.springframework.boot.ssl.pem.PemSslStoreDetails;

/** Turns the settings into Jakarta Mail's, whose defaults are no timeouts and optional TLS. */
final class SmtpSessions {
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
    smtp.put("ssl.enable", tls == SmtpSettings.Tls.IMPLICIT);
    smtp.put("starttls.enable", tls == SmtpSettings.Tls.AUTO);
    smtp.put("starttls.required", tls == SmtpSettings.Tls.STARTTLS);
    smtp.put("ssl.checkserveridentity", true);
    if (!settings.caCertificate().isBlank()) {
      var trusted = PemSslStoreDetails.forCertificates(settings.caCertificate());
      var bundle = SslBundle.of(new PemSslStoreBundle(null, trusted));
      smtp.put("ssl.socketFactory", bundle.createSslContext().getSocketFactory());
    }

    var properties = new Properties();
    smtp.forEach((name, value) -> properties.put("mail.smtp." + name, value));
    // Without this a non-ASCII address is cut to its low bytes, which is another recipient.
    properties.setProperty("mail.mime.allowutf8", "true");
    return Session.getInstance(properties);
  }
}
