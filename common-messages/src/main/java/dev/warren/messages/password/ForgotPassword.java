package dev.warren.messages.password;

import dev.warren.messages.Command;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Someone has asked for a reset link. Whether the address has an account is not yet known. */
@Command("password.forgot")
public record ForgotPassword(String email, @Nullable Instant requestedAt) {}
