package dev.warren.messages.value;

import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import org.jspecify.annotations.Nullable;

/** Checks {@link Text}. */
public final class TextRule implements ConstraintValidator<Text, String> {
  private int max;
  private boolean blank;

  /** Whether the text has no control character (a tab aside) and no half of a surrogate pair. */
  public static boolean isOneLine(String text) {
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      if ((Character.isISOControl(point) && point != '\t') || isHalfOfPair(point)) {
        return false;
      }
      i += Character.charCount(point);
    }
    return true;
  }

  /** Whether PostgreSQL can hold the text unchanged. */
  public static boolean isStorable(String text) {
    return text.codePoints().noneMatch(point -> point == 0 || isHalfOfPair(point));
  }

  /** The text without spaces around it. Forms send "" for a field that was left empty. */
  public static @Nullable String presentOrNull(@Nullable String text) {
    return text == null || text.isBlank() ? null : text.strip();
  }

  private static boolean isHalfOfPair(int point) {
    return point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE;
  }

  @Override
  public void initialize(Text rule) {
    max = rule.max();
    blank = rule.blank();
  }

  @Override
  public boolean isValid(@Nullable String text, ConstraintValidatorContext context) {
    String fault = text == null ? null : faultOf(text);
    if (fault != null) {
      context.disableDefaultConstraintViolation();
      context.buildConstraintViolationWithTemplate(fault).addConstraintViolation();
    }
    return fault == null;
  }

  private @Nullable String faultOf(String text) {
    if (text.codePointCount(0, text.length()) > max) {
      return "must have at most " + max + " characters";
    }
    if (!blank && text.isBlank()) {
      return "must not be blank";
    }
    return isOneLine(text)
        ? null
        : "must not contain a line break, NUL, another control character or broken Unicode";
  }
}
