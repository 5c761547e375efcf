package dev.warren.notification.webhook;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/**
 * The {@code WEBHOOK_*} variables.
 *
 * @param allowedHosts names, addresses or ranges that may be called although they are not public
 * @param timeout for a whole call
 * @param retryDelays the wait before each further attempt
 */
@ConfigurationProperties("webhook")
record WebhookSettings(
    @DefaultValue List<String> allowedHosts,
    @DurationUnit(ChronoUnit.SECONDS) Duration timeout,
    @DurationUnit(ChronoUnit.SECONDS) List<Duration> retryDelays) {
  WebhookSettings {
    if (timeout.toMillis() < 1 || retryDelays.stream().anyMatch(delay -> delay.toMillis() < 1)) {
      throw new IllegalArgumentException(
          "WEBHOOK_TIMEOUT and WEBHOOK_RETRY_DELAYS must be positive, as in 15s");
    }
  }
}
