package dev.warren.notification.sending;

import static java.util.Objects.requireNonNull;

import dev.warren.notification.compose.Composer;
import dev.warren.notification.compose.Letter;
import dev.warren.notification.history.Notification;
import dev.warren.notification.history.Notification.Status;
import dev.warren.notification.smtp.MailServer;
import dev.warren.notification.smtp.Reply;
import dev.warren.runtime.Outcome;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Sends a batch of mails, one after another, and says what is to become of each one's message. */
@Component
public class Mailer {
  private static final Logger log = LoggerFactory.getLogger(Mailer.class);
  // With a slow server the rest goes back to the queue, long before the broker's ack timeout.
  private static final Duration BATCH_TIME = Duration.ofMinutes(1);

  private final Composer composer;
  private final Claims claims;
  private final Results results;
  private final Clock clock;
  private final Map<Status, Counter> counters = new EnumMap<>(Status.class);
  private volatile boolean shuttingDown;

  Mailer(Composer composer, Claims claims, Results results, Clock clock, MeterRegistry meters) {
    this.composer = composer;
    this.claims = claims;
    this.results = results;
    this.clock = clock;
    for (Status status : Status.values()) {
      counters.put(status, meters.counter("warren.mail.results", "status", status.name()));
    }
  }

  /** Returns one outcome for each mail, in the same order. */
  List<Outcome> send(MailServer server, List<Mail> mails) {
    List<Claim> batch =
        mails.stream().map(mail -> new Claim(mail, composer.subjectOf(mail.draft()))).toList();
    long deadline = System.nanoTime() + BATCH_TIME.toNanos();
    try {
      claims.request(batch);
      var outcomes = new ArrayList<Outcome>();
      for (Claim claim : batch) {
        var scope = claim.mail().cause().correlation().enter();
        try (scope) {
          outcomes.add(send(server, claim, deadline));
        }
      }
      return outcomes;
    } finally {
      claims.release(batch);
    }
  }

  @EventListener(ContextClosedEvent.class)
  void beginNoFurtherMail() {
    shuttingDown = true;
  }

  private Outcome send(MailServer server, Claim claim, long deadline) {
    if (claim.isFinished()) {
      return Outcome.DONE;
    }
    if (!claim.isHeld()
        || shuttingDown
        || System.nanoTime() - deadline > 0
        || server.dependency().isDown()) {
      return Outcome.DEFERRED;
    }
    UUID id = claim.id().orElseThrow();
    Mail mail = claim.mail();
    if (mail.outdated().getAsBoolean()) {
      results.record(result(id, mail, Status.EXPIRED, List.of()));
      return Outcome.DONE;
    }

    Letter letter = composer.compose(id, mail.draft(), claim.subject());
    Reply reply =
        server.send(
            letter,
            accepted -> results.recordAtAllCosts(result(id, mail, Status.SENT, attempt(accepted))));
    if (reply.isAccepted()) {
      log.info("Sent {} as notification {}", mail.draft().template(), id);
      return Outcome.DONE;
    }
    return afterRefusal(server, id, mail, reply);
  }

  private Outcome afterRefusal(MailServer server, UUID id, Mail mail, Reply reply) {
    String cause = reply.summary() + "; see notification " + id;
    Outcome outcome;
    boolean givenUp;
    if (reply.isMailboxRefused()) {
      outcome = Outcome.hopeless(cause);
      givenUp = true;
    } else if (server.dependency().confirmOutage() || reply.stage() == Reply.Stage.CONNECT) {
      // A server that turns away one more connection has not seen the mail.
      outcome = Outcome.DEFERRED;
      givenUp = false;
    } else {
      outcome = Outcome.failed(cause);
      givenUp = mail.cause().lastAttempt();
    }
    results.record(result(id, mail, givenUp ? Status.FAILED : Status.QUEUED, attempt(reply)));
    return outcome;
  }

  private Results.Result result(
      UUID id, Mail mail, Status status, List<Notification.Attempt> attempts) {
    requireNonNull(counters.get(status)).increment();
    return new Results.Result(id, mail, status, attempts);
  }

  private List<Notification.Attempt> attempt(Reply reply) {
    return List.of(new Notification.Attempt(clock.instant(), reply.isAccepted(), reply.words()));
  }
}
