package dev.warren.password.credential;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HashFormatTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "BCRYPT_2A | $2a$12$",
        "BCRYPT_2B | $2b$12$",
        "BCRYPT_2Y | $2y$12$",
        "ARGON2ID | $argon2id$v=19$m=19456,t=2,p=1$"
      })
  void eachHasItsPrefixAndOnlyBcryptHasALimit(HashFormat format, String prefix) {
    String longest = "ü".repeat(36);
    assertThat(format.encoder().encode(longest)).startsWith(prefix);
    assertThat(format.objectionTo(longest)).isEmpty();
    assertThat(format.objectionTo(longest + "x").isEmpty())
        .isEqualTo(format == HashFormat.ARGON2ID);
  }
}
