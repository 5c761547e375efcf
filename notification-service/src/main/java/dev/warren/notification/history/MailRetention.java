package dev.warren.notification.history;

import dev.warren.runtime.schedule.Aging;
import dev.warren.runtime.schedule.RetentionSettings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class MailRetention {
  /** A mail that waited for its time is kept for as long after that. */
  @Bean
  Aging oldMail(RetentionSettings keep) {
    return new Aging(
        "notification",
        keep.mail(),
        "id < :cutoffId and waits_until is null and coalesce(send_at, created_at) < :cutoff");
  }
}
