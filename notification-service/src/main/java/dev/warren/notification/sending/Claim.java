package dev.warren.notification.sending;

import dev.warren.notification.smtp.Receipt;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** This instance's hold on one mail of a batch. */
final class Claim {
  private final Mail mail;
  private final String subject;
  private volatile @Nullable UUID id;
  private volatile long heldUntilNanos;
  private boolean finished;
  private boolean suppressed;
  private Receipt receipt = Receipt.NONE;

  Claim(Mail mail, String subject) {
    this.mail = mail;
    this.subject = subject;
  }

  Mail mail() {
    return mail;
  }

  String subject() {
    return subject;
  }

  /** The id of the mail's record, once the claim has been granted. */
  Optional<UUID> id() {
    return Optional.ofNullable(id);
  }

  /** Whether no other instance can be sending the mail now. */
  boolean isHeld() {
    return id != null && heldUntilNanos - System.nanoTime() > 0;
  }

  /** Whether the mail was sent or has expired before, or its customer was erased. */
  boolean isFinished() {
    return finished;
  }

  void hold(UUID recordId, long untilNanos) {
    heldUntilNanos = untilNanos;
    id = recordId;
  }

  void markFinished() {
    finished = true;
  }

  /** Whether its address was on the suppression list when the claim was granted. */
  boolean isSuppressed() {
    return suppressed;
  }

  void markSuppressed() {
    suppressed = true;
  }

  /** What must be written before the mail's message is acknowledged. */
  Receipt receipt() {
    return receipt;
  }

  Receipt markSent(Receipt underWay) {
    receipt = underWay;
    return underWay;
  }
}
