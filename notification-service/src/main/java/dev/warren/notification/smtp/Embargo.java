package dev.warren.notification.smtp;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * Outages that show only to a real mail: a spent quota, or a server that will not relay for this
 * sender. No probe can see them end, so each counts for a fixed time and then a mail is tried.
 */
final class Embargo {
  private static final Duration LENGTH = Duration.ofSeconds(15);
  // One recipient who blocks the shop must not stop the mail of all others.
  private static final int RECIPIENTS_THAT_PROVE_IT = 3;

  private final Set<String> refusedInARow = new HashSet<>();
  private final Clock clock;
  private Instant until = Instant.MIN;
  private String cause = "";

  Embargo(Clock clock) {
    this.clock = clock;
  }

  synchronized void observe(String recipient, Reply reply) {
    if (reply.isAccepted()) {
      refusedInARow.clear();
    } else if (reply.isQuotaSpent()) {
      begin("the sending quota is spent (5.4.5)");
    } else if (reply.isAboutSender() && reply.stage().compareTo(Reply.Stage.SENDER) > 0) {
      // An earlier refusal shows to the probe, which also sees its end.
      if (refusedInARow.size() < RECIPIENTS_THAT_PROVE_IT) {
        refusedInARow.add(recipient);
      }
      if (refusedInARow.size() == RECIPIENTS_THAT_PROVE_IT) {
        begin("the server takes no mail from this sender (" + reply.summary() + ")");
      }
    }
  }

  /** Why no mail should be tried now, if that is so. */
  synchronized Optional<String> cause() {
    return clock.instant().isBefore(until) ? Optional.of(cause) : Optional.empty();
  }

  private void begin(String why) {
    cause = why;
    until = clock.instant().plus(LENGTH);
  }
}
