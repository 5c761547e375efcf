package dev.warren.runtime;

/** What the sender of a request is told: the status and the document that HTTP would give. */
public record Reply(int status, String contentType, String json) {}
