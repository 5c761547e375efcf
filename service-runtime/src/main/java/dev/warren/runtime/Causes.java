package dev.warren.runtime;

import java.util.regex.Pattern;
import org.springframework.core.NestedExceptionUtils;

/** Turns failures into text that fits a log line, a column and an AMQP header. */
public final class Causes {
  private static final int MAX_LENGTH = 500;
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}]+");

  private Causes() {}

  /** The root cause's type and message. */
  public static String describe(Throwable failure) {
    Throwable root = NestedExceptionUtils.getMostSpecificCause(failure);
    String type = root.getClass().getSimpleName();
    return oneLine(root.getMessage() == null ? type : type + ": " + root.getMessage());
  }

  /** The text, cut short and with no control characters. */
  public static String oneLine(String text) {
    String start = text.substring(0, Math.min(text.length(), MAX_LENGTH));
    return UNPRINTABLE.matcher(start).replaceAll(" ").strip();
  }
}
