package dev.warren.password.store;

/**
 * What a store says became of a new password.
 *
 * @param why for a refused password the shop's words to its customer, and else a cause for the log
 */
public record Write(Kind kind, String why) {
  public static final Write DONE = new Write(Kind.DONE, "");

  public static Write notDone(String cause) {
    return new Write(Kind.NOT_DONE, cause);
  }

  public static Write unknown(String cause) {
    return new Write(Kind.UNKNOWN, cause);
  }

  static Write passwordRefused(String message) {
    return new Write(Kind.PASSWORD_REFUSED, message);
  }

  /** The four ways in which a write ends. */
  public enum Kind {
    DONE,
    /** The store wants another password. Nothing has changed. */
    PASSWORD_REFUSED,
    /** It failed, and it is certain that nothing has changed. */
    NOT_DONE,
    UNKNOWN
  }
}
