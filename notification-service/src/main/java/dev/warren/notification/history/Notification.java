package dev.warren.notification.history;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One mail and what became of it. */
public record Notification(
    UUID id,
    Status status,
    String to,
    String template,
    String subject,
    @Nullable UUID orderId,
    @Nullable String reference,
    Instant createdAt,
    @Nullable Instant sendAt,
    @Nullable UUID resendOf,
    @Nullable Instant nextAttemptAt,
    List<Attempt> attempts) {

  /** Where a mail stands. */
  public enum Status {
    /** Waiting for its time, being sent, or waiting for another attempt. */
    QUEUED,
    /** The mail server took it. */
    SENT,
    /** Given up on; its message is a dead letter. */
    FAILED,
    /** Not sent, because its address is on the suppression list. */
    SUPPRESSED,
    /** Not sent, because it was withdrawn, or no longer true when its turn came. */
    EXPIRED
  }

  /** One try, with the mail server's reply or else what went wrong. */
  public record Attempt(Instant at, boolean accepted, String reply) {}
}
