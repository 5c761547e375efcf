package dev.warren.password.account;

import static java.util.Objects.requireNonNull;

import dev.warren.messages.value.TextRule;
import dev.warren.password.credential.HashFormat;
import dev.warren.password.credential.Hashing;
import dev.warren.password.credential.PasswordRules;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Makes and checks the hashes of built-in accounts. */
@Component
class Hashes {
  private final PasswordEncoder encoder = HashFormat.ARGON2ID.encoder();
  private final Supplier<@Nullable String> decoy =
      SingletonSupplier.of(() -> encode(UUID.randomUUID().toString()));
  private final Hashing hashing;

  Hashes(Hashing hashing) {
    this.hashing = hashing;
  }

  String of(String password) {
    return hashing.run(() -> encode(password));
  }

  /** Takes as long with no hash as with one, so that the time tells nobody who has an account. */
  boolean matches(String password, Optional<String> hash) {
    // Half a surrogate pair has no UTF-8 form, and no stored password has one.
    return TextRule.isOneLine(password)
        && hashing.run(
            () -> encoder.matches(PasswordRules.composed(password), hash.orElseGet(decoy)));
  }

  private String encode(String password) {
    return requireNonNull(encoder.encode(PasswordRules.composed(password)));
  }
}
