package dev.warren.messages.password;

import dev.warren.messages.Event;
import java.time.Instant;
import java.util.UUID;

/** A new password was offered to the account store, and Warren cannot tell whether it was taken. */
@Event("password.unconfirmed")
public record PasswordUnconfirmed(UUID changeId, String accountId, String email, Instant at) {}
