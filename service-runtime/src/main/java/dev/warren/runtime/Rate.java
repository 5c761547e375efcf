package dev.warren.runtime;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.boot.convert.DurationStyle;

/** So many in a period. */
public record Rate(int count, Duration period) {
  private static final Pattern TEXT = Pattern.compile("([1-9]\\d{0,8}) */ *([1-9]\\d{0,4}[smhd])");

  /** Reads a setting such as {@code 5/1h}. Spring finds this by its name. */
  public static Rate valueOf(String text) {
    Matcher parts = TEXT.matcher(text.strip());
    if (!parts.matches()) {
      throw new IllegalArgumentException("A limit is a count and a time, as in 5/1h or 30/10m");
    }
    return new Rate(Integer.parseInt(parts.group(1)), DurationStyle.SIMPLE.parse(parts.group(2)));
  }

  /** The period, shared out evenly. */
  public long stepMicros() {
    return TimeUnit.SECONDS.toMicros(period.toSeconds()) / count;
  }
}
