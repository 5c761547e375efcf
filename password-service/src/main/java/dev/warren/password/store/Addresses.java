package dev.warren.password.store;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** Makes the ways in which people type one address the same. */
public final class Addresses {
  // A pasted address can bring no-break and zero-width spaces along.
  private static final String SPACE = "[\\s\\p{Z}\\p{Cf}]";
  private static final Pattern AROUND =
      Pattern.compile("^" + SPACE + "++|(?<!" + SPACE + ")" + SPACE + "++$");

  private Addresses() {}

  public static String trimmed(String address) {
    return AROUND.matcher(address).replaceAll("");
  }

  /** Trimmed and in lower case. */
  public static String forLookup(String address) {
    return Normalizer.normalize(trimmed(address).toLowerCase(Locale.ROOT), Normalizer.Form.NFC);
  }
}
