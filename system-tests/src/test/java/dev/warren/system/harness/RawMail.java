package dev.warren.system.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;

/** A mail as it came over the wire. */
public record RawMail(String recipient, String text) {
  public String messageId() {
    return text.lines().filter(line -> line.startsWith("Message-ID:")).findFirst().orElseThrow();
  }

  public boolean contains(String part) {
    return text.contains(part);
  }

  /** The Base64 of the plain-text part, on one line. */
  public String encodedText() {
    return text.split("base64\n\n|\n--", -1)[2].replace("\n", "");
  }

  public String plainText() {
    return new String(Base64.getDecoder().decode(encodedText()), UTF_8);
  }
}
