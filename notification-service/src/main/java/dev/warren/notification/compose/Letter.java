package dev.warren.notification.compose;

import jakarta.mail.internet.MimeMessage;

/** A finished message, and the address that it is handed over for. */
public record Letter(String recipient, MimeMessage message) {}
