package dev.warren.runtime;

/** Says that a message can never work, so it is dead-lettered with no retry. */
public class HopelessMessageException extends RuntimeException {
  public HopelessMessageException(String cause) {
    super(cause);
  }
}
