package dev.warren.runtime;

import org.jspecify.annotations.Nullable;

/**
 * What became of one message.
 *
 * @param cause is logged and shown with a dead letter, so it must not quote a body or a secret
 * @param reply for a sender that asked for one. A fault that it has been told of is no dead letter
 */
public record Outcome(Kind kind, String cause, @Nullable Reply reply) {
  /** Handled: acknowledge it. */
  public static final Outcome DONE = new Outcome(Kind.DONE, "", null);

  /** Not its turn, or a dependency is down: bring it back shortly, without using an attempt. */
  public static final Outcome DEFERRED = new Outcome(Kind.DEFERRED, "", null);

  /** It may work later: retry it, and dead-letter it when its attempts are used up. */
  public static Outcome failed(String cause) {
    return new Outcome(Kind.FAILED, cause, null);
  }

  /** It can never work: dead-letter it now. */
  public static Outcome hopeless(String cause) {
    return new Outcome(Kind.HOPELESS, cause, null);
  }

  public Outcome replying(Reply answer) {
    return new Outcome(kind, cause, answer);
  }

  /** The four ways in which handling ends. */
  public enum Kind {
    DONE,
    DEFERRED,
    FAILED,
    HOPELESS
  }
}
