package dev.warren.password.reset;

import dev.warren.runtime.Sha256;
import java.security.SecureRandom;
import java.util.HexFormat;

/** The secret in a reset link. */
record Token(String text) {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final int BYTES = 32;

  /** In hex, because mail programs drop a final - or _ when they make a link of plain text. */
  static Token random() {
    var bytes = new byte[BYTES];
    RANDOM.nextBytes(bytes);
    return new Token(HexFormat.of().formatHex(bytes));
  }

  /** 256 random bits need neither a salt nor a slow hash. */
  String hash() {
    return Sha256.of(text);
  }

  @Override
  public String toString() {
    return "Token[hidden]";
  }
}
