package dev.warren.messages.password;

import dev.warren.messages.Event;
import java.time.Instant;
import java.util.UUID;

/** The account store has taken a new password. A shop should end the account's sessions. */
@Event("password.changed")
public record PasswordChanged(UUID changeId, String accountId, String email, Instant at) {}
