package dev.warren.notification.smtp;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * The mail server, set by the {@code SMTP_*} variables.
 *
 * @param caCertificate PEM text or a {@code file:} path, for a server with a private authority
 * @param timeout for connecting, and for each read and write
 */
@Validated
@ConfigurationProperties("smtp")
record SmtpSettings(
    @NotBlank String host,
    @Min(1) @Max(65535) int port,
    @DefaultValue("") String username,
    @DefaultValue("") String password,
    @DefaultValue("AUTO") Tls tls,
    @DefaultValue("") String caCertificate,
    @Min(1) @Max(256) int connections,
    @Min(1) @Max(256) int resetConnections,
    @DefaultValue("30s") @org.springframework.boot.convert.DurationUnit(ChronoUnit.SECONDS)
        Duration timeout) {

  private static final int IMPLICIT_TLS_PORT = 465;

  SmtpSettings {
    if (username.isEmpty() != password.isEmpty()) {
      throw new IllegalArgumentException("Set both SMTP_USERNAME and SMTP_PASSWORD, or neither");
    }
    if (tls == Tls.NONE && !username.isEmpty()) {
      throw new IllegalArgumentException("SMTP_TLS=none would send SMTP_PASSWORD in the clear");
    }
    if (timeout.toMillis() < 1) {
      throw new IllegalArgumentException("SMTP_TIMEOUT must be positive, as in 30s");
    }
    if (tls == Tls.AUTO && port == IMPLICIT_TLS_PORT) {
      tls = Tls.IMPLICIT;
    } else if (tls == Tls.AUTO && !username.isEmpty()) {
      tls = Tls.STARTTLS;
    }
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }

  enum Tls {
    /** Implicit on port 465; else STARTTLS, required with a login and otherwise if offered. */
    AUTO,
    STARTTLS,
    IMPLICIT,
    NONE
  }
}
