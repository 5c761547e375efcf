package dev.warren.runtime.schedule;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.convert.DurationUnit;

/**
 * How long rows are kept, set by the {@code RETENTION_*} variables. A bare number counts days.
 *
 * @param orders after a finished order's last change
 * @param mail records of mail, and the keys by which repeated messages are known
 * @param webhooks deliveries
 */
@ConfigurationProperties("retention")
public record RetentionSettings(
    @DurationUnit(ChronoUnit.DAYS) Duration orders,
    @DurationUnit(ChronoUnit.DAYS) Duration mail,
    @DurationUnit(ChronoUnit.DAYS) Duration webhooks) {
  public RetentionSettings {
    // "12m" is twelve minutes, and 0 is not "for ever": neither may empty a table.
    if (Stream.of(orders, mail, webhooks)
        .anyMatch(age -> age.toDays() < 1 || age.toDays() > 36_500)) {
      throw new IllegalArgumentException("Each RETENTION_* setting must be from 1d to 36500d");
    }
  }
}
