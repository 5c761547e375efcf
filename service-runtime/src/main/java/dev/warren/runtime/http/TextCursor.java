package dev.warren.runtime.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.warren.messages.value.TextRule;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/**
 * The cursor of a list that is sorted by text. It is encoded, so that a caller can put it into a
 * URL as it is.
 */
public final class TextCursor {
  private TextCursor() {}

  public static String of(String text) {
    return HexFormat.of().formatHex(text.getBytes(UTF_8));
  }

  public static @Nullable String read(@Nullable String cursor) {
    if (cursor == null) {
      return null;
    }
    try {
      String text = new String(HexFormat.of().parseHex(cursor), UTF_8);
      if (!TextRule.isOneLine(text)) {
        throw new IllegalArgumentException();
      }
      return text;
    } catch (IllegalArgumentException _) {
      throw Problem.of(HttpStatus.BAD_REQUEST, "cursor", "must be the next of an earlier page");
    }
  }
}
