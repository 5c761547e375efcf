package dev.warren.password.limit;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.boot.convert.DurationStyle;

/** So many at once; what is used comes back evenly over the period. */
record Rate(int count, Duration period) {
  private static final Pattern TEXT = Pattern.compile("([1-9]\\d{0,8}) */ *([1-9]\\d{0,4}[smhd])");

  /** Reads a setting such as {@code 5/1h}. Spring finds this by its name. */
  public static Rate valueOf(String text) {
    Matcher parts = TEXT.matcher(text.strip());
    if (!parts.matches()) {
      throw new IllegalArgumentException("A limit is a count and a time, as in 5/1h or 30/10m");
    }
    return new Rate(Integer.parseInt(parts.group(1)), DurationStyle.SIMPLE.parse(parts.group(2)));
  }

  /** How long one use takes to come back. */
  long stepMicros() {
    return TimeUnit.SECONDS.toMicros(period.toSeconds()) / count;
  }
}
