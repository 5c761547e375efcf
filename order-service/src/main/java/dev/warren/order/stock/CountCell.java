package dev.warren.order.stock;

import dev.warren.runtime.Causes;
import java.text.Normalizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a count as spreadsheets write it, where it can mean only one number. */
final class CountCell {
  private static final Pattern AMBIGUOUS = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern WHOLE =
      Pattern.compile(
          "\\+?(?<digits>\\d{1,18}|[1-9]\\d{0,2}(?<gap>[., '’])\\d{3}(\\k<gap>\\d{3}){0,4})((?!\\k<gap>)[.,]0+)?");

  private CountCell() {}

  /**
   * Returns the count.
   *
   * @throws IllegalArgumentException with what is wrong, in a user's words
   */
  static long read(String cell) {
    // This makes plain digits of full-width ones, and plain spaces of all others.
    String text = Normalizer.normalize(cell, Normalizer.Form.NFKC).strip();
    if (text.isEmpty()) {
      throw new IllegalArgumentException("is empty; write 0 for none, or remove the row");
    }
    String quoted = "is \"" + Causes.oneLine(text.substring(0, Math.min(text.length(), 40))) + "\"";
    if (AMBIGUOUS.matcher(text).matches()) {
      throw new IllegalArgumentException(
          quoted + ", which may be thousands or decimals; write it with no separator");
    }
    Matcher whole = WHOLE.matcher(text);
    if (!whole.matches()) {
      throw new IllegalArgumentException(quoted + "; it must be a whole number, 0 or more");
    }
    return Long.parseLong(
        whole.group("gap") == null
            ? whole.group("digits")
            : whole.group("digits").replace(whole.group("gap"), ""));
  }
}
