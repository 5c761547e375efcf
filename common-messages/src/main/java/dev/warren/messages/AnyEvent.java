package dev.warren.messages;

/**
 * An event of whichever type, for a consumer that only passes it on. Its queue has no binding of
 * its own: its service binds the types that are wanted.
 *
 * @param document the whole CloudEvents document, as it was published
 */
@Event("#")
public record AnyEvent(String type, String document) {}
