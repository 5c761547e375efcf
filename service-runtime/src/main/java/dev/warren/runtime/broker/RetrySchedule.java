package dev.warren.runtime.broker;

import jakarta.validation.constraints.NotEmpty;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

/**
 * How long a failed message waits before each further attempt. After the last it is dead-lettered.
 */
@Validated
@ConfigurationProperties("retry")
public record RetrySchedule(@NotEmpty List<Duration> delays) {
  /** How long a deferred message waits. */
  public static final Duration DEFERRAL = Duration.ofSeconds(1);

  public RetrySchedule {
    if (delays.stream().anyMatch(delay -> delay.toMillis() < 1)) {
      throw new IllegalArgumentException("RETRY_DELAYS must be positive, as in 1s,10s,1m");
    }
  }

  /** The wait after the given attempt has failed, unless that was the last. */
  public Optional<Duration> delayAfter(int attempt) {
    return attempt <= delays.size() ? Optional.of(delays.get(attempt - 1)) : Optional.empty();
  }
}
