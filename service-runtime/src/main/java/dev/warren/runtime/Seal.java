package dev.warren.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import javax.crypto.spec.SecretKeySpec;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.security.crypto.encrypt.AesGcmBytesEncryptor;
import org.springframework.security.crypto.encrypt.BytesEncryptor;

/**
 * Encrypts a reset link for its way through outbox and broker, with AES-256-GCM. Only the two
 * services that have the key import this.
 */
public final class Seal {
  private static final int MIN_KEY_LENGTH = 32;

  private final List<BytesEncryptor> ciphers;

  /** The first key seals and each of them opens, so that keys can be rotated without a gap. */
  public Seal(@Value("${warren.reset-key}") String keys) {
    ciphers = Arrays.stream(keys.split(",", -1)).map(String::strip).map(Seal::cipher).toList();
    // The JDK loads its ciphers at their first use, which must not be a customer's in the middle of
    // a sale.
    var _ = seal("", "");
  }

  /** The result opens only under the same terms. */
  public String seal(String secret, String terms) {
    byte[] plain = (Sha256.of(terms) + secret).getBytes(UTF_8);
    return Base64.getEncoder().encodeToString(ciphers.getFirst().encrypt(plain));
  }

  /** Empty if the text or its terms were changed, or if it was sealed with another key. */
  public Optional<String> open(String sealed, String terms) {
    String binding = Sha256.of(terms);
    return ciphers.stream()
        .flatMap(cipher -> decrypt(cipher, sealed).stream())
        .filter(plain -> plain.startsWith(binding))
        .map(plain -> plain.substring(binding.length()))
        .findFirst();
  }

  private static Optional<String> decrypt(BytesEncryptor cipher, String sealed) {
    try {
      return Optional.of(new String(cipher.decrypt(Base64.getDecoder().decode(sealed)), UTF_8));
    } catch (RuntimeException _) {
      return Optional.empty();
    }
  }

  private static BytesEncryptor cipher(String key) {
    if (key.length() < MIN_KEY_LENGTH) {
      throw new IllegalArgumentException(
          "Each key in WARREN_RESET_KEY must have at least "
              + MIN_KEY_LENGTH
              + " random characters");
    }
    return AesGcmBytesEncryptor.withSecretKey(new SecretKeySpec(Sha256.bytesOf(key), "AES"))
        .build();
  }
}
