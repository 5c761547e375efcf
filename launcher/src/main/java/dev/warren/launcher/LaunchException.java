package dev.warren.launcher;

/** A failure whose message tells the user all there is to know. */
public final class LaunchException extends RuntimeException {
  public LaunchException(String message) {
    super(message);
  }
}
