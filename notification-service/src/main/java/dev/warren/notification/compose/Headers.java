package dev.warren.notification.compose;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.IDN;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.regex.Pattern;

/** Writes header values in which a customer's text can only ever be text. */
final class Headers {
  private static final Pattern PLAIN = Pattern.compile("[\\x20-\\x7E]{0,900}");
  // The most bytes whose encoded word still fits a header line.
  private static final int BYTES_PER_WORD = 39;

  private Headers() {}

  static String text(String text) {
    return isPlain(text) ? text : encodedWords(text);
  }

  static String mailbox(Mailbox mailbox) {
    String address = onTheWire(mailbox.address());
    String name = mailbox.name();
    if (name == null || name.isBlank()) {
      return address;
    }
    return isPlain(name)
        ? '"' + name.replace("\\", "\\\\").replace("\"", "\\\"") + "\" <" + address + ">"
        : encodedWords(name) + "\r\n <" + address + ">";
  }

  /** With its domain in Punycode, an address needs SMTPUTF8 only for a non-ASCII local part. */
  static String onTheWire(String address) {
    int domain = address.lastIndexOf('@') + 1;
    return address.substring(0, domain)
        + IDN.toASCII(address.substring(domain), IDN.ALLOW_UNASSIGNED);
  }

  /** Jakarta Mail's encoder would pass on text that looks like an encoded word, to be decoded. */
  private static boolean isPlain(String text) {
    return PLAIN.matcher(text).matches() && !text.contains("=?");
  }

  private static String encodedWords(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    var words = new ArrayList<String>();
    for (int start = 0, end; start < bytes.length; start = end) {
      end = Math.min(start + BYTES_PER_WORD, bytes.length);
      while (end < bytes.length && isInsideCharacter(bytes[end])) {
        end--;
      }
      String word = Base64.getEncoder().encodeToString(Arrays.copyOfRange(bytes, start, end));
      words.add("=?UTF-8?B?" + word + "?=");
    }
    return String.join("\r\n ", words);
  }

  private static boolean isInsideCharacter(byte utf8) {
    return (utf8 & 0xC0) == 0x80;
  }
}
