package dev.warren.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;

/** The digest of a value that is only ever compared. */
public final class Sha256 {
  private Sha256() {}

  /** In Base64. */
  public static String of(String text) {
    return Base64.getEncoder().encodeToString(bytesOf(text));
  }

  public static byte[] bytesOf(String text) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
