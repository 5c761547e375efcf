package dev.warren.notification.compose;

import org.jspecify.annotations.Nullable;

/** An address, and the name of its owner if that is known. */
public record Mailbox(String address, @Nullable String name) {}
