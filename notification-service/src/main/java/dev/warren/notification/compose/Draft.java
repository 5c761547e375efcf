package dev.warren.notification.compose;

import java.util.Map;

/** A mail before it is rendered: whom it is for, its template, and that template's variables. */
public record Draft(Mailbox to, String template, Map<String, Object> variables) {}
