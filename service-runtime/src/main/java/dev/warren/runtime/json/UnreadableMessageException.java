package dev.warren.runtime.json;

import dev.warren.runtime.HopelessMessageException;

/** Says why some bytes are not the message that their queue takes. */
public final class UnreadableMessageException extends HopelessMessageException {
  private final FieldFault fault;

  UnreadableMessageException(FieldFault fault) {
    super("Unreadable: " + fault);
    this.fault = fault;
  }

  public FieldFault fault() {
    return fault;
  }
}
