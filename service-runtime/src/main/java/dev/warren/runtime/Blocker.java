package dev.warren.runtime;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What holds an order up.
 *
 * @param cause in words; programs go by the code
 * @param until when the next thing is due to happen by itself
 */
public record Blocker(Blocker.Code code, String cause, String fix, @Nullable Instant until) {
  public Blocker(Code code, String cause, String fix) {
    this(code, cause, fix, null);
  }

  /** The kinds of hold-up. */
  public enum Code {
    BROKER_UNREACHABLE,
    MESSAGE_REFUSED,
    SERVICE_UNREACHABLE,
    BACKLOG,
    DEAD_LETTERED,
    HELD,
    AWAITING_PAYMENT,
    REFUND_DUE,
    MAIL_SERVER_DOWN,
    MAIL_RATE_REACHED,
    MAIL_RETRYING,
    ADDRESS_SUPPRESSED,
    WEBHOOK_RETRYING,
    WEBHOOK_FAILED
  }
}
