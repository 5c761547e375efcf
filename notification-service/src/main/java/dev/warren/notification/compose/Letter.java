package dev.warren.notification.compose;

/** A finished MIME message, and the address that it is handed over for. */
public record Letter(String recipient, String mime) {}
