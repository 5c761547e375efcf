package dev.warren.password.credential;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import org.springframework.security.crypto.argon2.Argon2PasswordEncoder;
import org.springframework.security.crypto.bcrypt.BCryptPasswordEncoder;
import org.springframework.security.crypto.bcrypt.BCryptPasswordEncoder.BCryptVersion;
import org.springframework.security.crypto.password.PasswordEncoder;

/** The hashes that Warren writes. The bcrypts differ only in the prefix that a login expects. */
public enum HashFormat {
  BCRYPT_2A,
  BCRYPT_2B,
  BCRYPT_2Y,
  ARGON2ID;

  private static final int BCRYPT_COST = 12;
  private static final int BCRYPT_MAX_BYTES = 72;
  private static final int SALT_BYTES = 16;
  private static final int HASH_BYTES = 32;
  private static final int ARGON2_LANES = 1;
  private static final int ARGON2_KIBIBYTES = 19 * 1024;
  private static final int ARGON2_PASSES = 2;

  public PasswordEncoder encoder() {
    return switch (this) {
      case BCRYPT_2A -> new BCryptPasswordEncoder(BCryptVersion.$2A, BCRYPT_COST);
      case BCRYPT_2B -> new BCryptPasswordEncoder(BCryptVersion.$2B, BCRYPT_COST);
      case BCRYPT_2Y -> new BCryptPasswordEncoder(BCryptVersion.$2Y, BCRYPT_COST);
      case ARGON2ID ->
          new Argon2PasswordEncoder(
              SALT_BYTES, HASH_BYTES, ARGON2_LANES, ARGON2_KIBIBYTES, ARGON2_PASSES);
    };
  }

  /** Why the hash would not cover all of the password, if that is so. */
  public Optional<String> objectionTo(String password) {
    return this != ARGON2ID && password.getBytes(UTF_8).length > BCRYPT_MAX_BYTES
        ? Optional.of(
            "is too long: it may have 72 bytes, which is 72 plain letters and fewer of other kinds")
        : Optional.empty();
  }
}
