package dev.warren.order.summary;

import dev.warren.messages.value.MailAddressRule;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.scheduling.support.CronExpression;

/**
 * The {@code SUMMARY_*} variables.
 *
 * @param to empty for no summary
 */
@ConfigurationProperties("summary")
record SummarySettings(@DefaultValue("") String to, String cron) {
  SummarySettings {
    to = to.strip();
    if (!to.isEmpty() && !MailAddressRule.accepts(to)) {
      throw new IllegalArgumentException("SUMMARY_TO must be one mail address, with no name");
    }
    if (!CronExpression.isValidExpression(cron)) {
      throw new IllegalArgumentException(
          "SUMMARY_CRON must have six fields, seconds first, as in 0 0 7 * * *");
    }
  }
}
