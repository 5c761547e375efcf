package dev.warren.messages.password;

import dev.warren.messages.Event;
import java.util.UUID;

/** The built-in store has a new account. */
@Event("account.created")
public record AccountCreated(UUID accountId, String email) {}
