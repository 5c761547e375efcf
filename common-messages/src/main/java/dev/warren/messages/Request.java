package dev.warren.messages;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a command that shops send. It is read as strictly as the body of an HTTP request, where an
 * unknown field is a typo.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Request {
  /** For the whole message: what HTTP takes, and room for the document around it. */
  int MAX_BYTES = (2 << 20) + 4096;

  String SIZE_RULE = "must be at most 2 MiB";

  /** The header of a reply with the status that HTTP would have given. */
  String STATUS_HEADER = "status";

  /** A header that comes back unchanged with the reply. */
  String CONTEXT_HEADER = "reply-context";

  int MAX_CONTEXT_BYTES = 2000;
}
