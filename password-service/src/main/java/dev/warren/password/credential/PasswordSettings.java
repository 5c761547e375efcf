package dev.warren.password.credential;

import static java.util.Objects.requireNonNullElse;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

/**
 * Set by the {@code PASSWORD_*} variables.
 *
 * @param hashingThreads how many passwords are worked on at once
 */
@Validated
@ConfigurationProperties("password")
record PasswordSettings(@Min(8) @Max(64) int minLength, @Min(1) @Nullable Integer hashingThreads) {

  /** Unless it is set, hashing may take half of the processors. */
  int threads() {
    return requireNonNullElse(
        hashingThreads, Math.max(1, Runtime.getRuntime().availableProcessors() / 2));
  }
}
