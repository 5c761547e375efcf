package dev.warren.notification.sending;

import dev.warren.notification.compose.Composer;
import dev.warren.notification.compose.Letter;
import dev.warren.notification.compose.TemplateFault;
import dev.warren.notification.compose.Templates;
import dev.warren.notification.history.Notification;
import dev.warren.notification.history.Notification.Status;
import dev.warren.notification.smtp.MailServer;
import dev.warren.notification.smtp.Reply;
import dev.warren.runtime.Causes;
import dev.warren.runtime.Dependency;
import dev.warren.runtime.Outcome;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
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

  private final Templates templates;
  private final Composer composer;
  private final SendRate rate;
  private final Claims claims;
  private final Results results;
  private final Clock clock;
  private final MailMeters meters;
  private volatile boolean shuttingDown;

  Mailer(
      Templates templates,
      Composer composer,
      SendRate rate,
      Claims claims,
      Results results,
      Clock clock,
      MailMeters meters) {
    this.templates = templates;
    this.rate = rate;
    this.composer = composer;
    this.claims = claims;
    this.results = results;
    this.clock = clock;
    this.meters = meters;
  }

  /** Returns one outcome for each mail, in the same order. */
  List<Outcome> send(MailServer server, List<Mail> mails) {
    List<Claim> batch = mails.stream().map(mail -> new Claim(mail, subjectOf(mail))).toList();
    try {
      claims.request(batch, server.isForResetLinks());
      return results.whileSending(() -> sendEach(server, batch));
    } finally {
      end(batch);
    }
  }

  boolean wasResent(Mail mail) {
    return claims.wasResent(mail.key());
  }

  /** Reset links have a cap of their own, so that no sale can use up their turns. */
  List<Dependency> dependenciesOf(MailServer server) {
    return server.isForResetLinks()
        ? List.of(server.dependency())
        : List.of(server.dependency(), rate.dependency());
  }

  @EventListener(ContextClosedEvent.class)
  void beginNoFurtherMail() {
    shuttingDown = true;
  }

  private List<Outcome> sendEach(MailServer server, List<Claim> batch) {
    var outcomes = new ArrayList<Outcome>();
    try (MailServer.Line line = server.line()) {
      var run =
          new Run(
              server, line, new Letters(composer, batch), System.nanoTime() + BATCH_TIME.toNanos());
      for (int place = 0; place < batch.size(); place++) {
        Claim claim = batch.get(place);
        var scope = claim.mail().cause().correlation().enter();
        try (scope) {
          outcomes.add(send(run, claim, place + 1 < batch.size() ? batch.get(place + 1) : null));
        }
      }
    }
    return outcomes;
  }

  /** No message is acknowledged, and no lease let go, before its mail's record is on the disk. */
  private void end(List<Claim> batch) {
    try {
      batch.forEach(claim -> claim.receipt().awaitWritten());
    } finally {
      claims.release(batch);
    }
  }

  /** It must not probe, which takes a connection: this thread may hold the only one. */
  private boolean mayBeginAnother(Run run) {
    return !shuttingDown
        && System.nanoTime() - run.deadline() <= 0
        && dependenciesOf(run.server()).stream().allMatch(each -> each.outage().isEmpty());
  }

  /**
   * Under a cap on the rate a mail may not get its turn. And one that has failed may be one at
   * which the server stalls, with the reply to the mail before still unsent.
   */
  private @Nullable String recipientToAnnounce(Run run, @Nullable Claim next) {
    return next != null
            && next.isHeld()
            && !next.isSuppressed()
            && next.mail().cause().attempt() == 1
            && !rate.isCapped()
            && mayBeginAnother(run)
        ? next.mail().draft().to().address()
        : null;
  }

  private Outcome send(Run run, Claim claim, @Nullable Claim next) {
    if (claim.isFinished()) {
      return Outcome.DONE;
    }
    if (!claim.isHeld() || !mayBeginAnother(run)) {
      return Outcome.DEFERRED;
    }
    UUID id = claim.id().orElseThrow();
    Mail mail = claim.mail();
    if (claim.isSuppressed() || mail.outdated().getAsBoolean()) {
      results.record(
          result(id, mail, claim.isSuppressed() ? Status.SUPPRESSED : Status.EXPIRED, List.of()));
      return Outcome.DONE;
    }
    Letter letter;
    try {
      letter = run.letters().take(claim);
    } catch (TemplateFault e) {
      String cause =
          Causes.oneLine("The template " + mail.draft().template() + " fails: " + e.getMessage());
      return settle(
          id,
          mail,
          Outcome.failed(cause),
          List.of(new Notification.Attempt(clock.instant(), false, cause)),
          false);
    }
    Supplier<Outcome> sending =
        () -> claim.isHeld() ? handOver(run, claim, letter, next) : Outcome.DEFERRED;
    return run.server().isForResetLinks()
        ? sending.get()
        : rate.inTurn(sending).orElse(Outcome.DEFERRED);
  }

  private Outcome handOver(Run run, Claim claim, Letter letter, @Nullable Claim next) {
    UUID id = claim.id().orElseThrow();
    Mail mail = claim.mail();
    Reply reply =
        meters.measure(
            mail,
            () ->
                run.line()
                    .send(
                        letter,
                        recipientToAnnounce(run, next),
                        accepted ->
                            claim.markSent(
                                results.recordSent(
                                    result(id, mail, Status.SENT, attempt(accepted))))));
    if (reply.isAccepted()) {
      giveWay();
      log.info("Sent {} as notification {}", mail.draft().template(), id);
      return Outcome.DONE;
    }

    String cause = reply.summary() + "; see notification " + id;
    Outcome outcome;
    if (reply.isMailboxRefused()) {
      outcome = Outcome.hopeless(cause);
    } else if (reply.stage() == Reply.Stage.HELD_BACK
        || run.server().dependency().confirmOutage()
        || reply.stage() == Reply.Stage.CONNECT) {
      // A server that turns away one more connection has not seen the mail.
      outcome = Outcome.DEFERRED;
    } else {
      outcome = Outcome.failed(cause);
    }
    return settle(id, mail, outcome, attempt(reply), reply.isMailboxUnknown());
  }

  /** On few cores the other connections then finish their mails first, and share this commit. */
  @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on it.
  private static void giveWay() {
    Thread.yield();
  }

  /** Records an attempt that did not succeed. */
  private Outcome settle(
      UUID id,
      Mail mail,
      Outcome outcome,
      List<Notification.Attempt> attempt,
      boolean mailboxUnknown) {
    Duration delay = outcome.kind() == Outcome.Kind.FAILED ? mail.cause().retryDelay() : null;
    Status status =
        delay != null || outcome.kind() == Outcome.Kind.DEFERRED ? Status.QUEUED : Status.FAILED;
    meters.count(status);
    results.record(
        new Results.Result(
            id,
            mail,
            status,
            attempt,
            mailboxUnknown,
            delay == null ? null : clock.instant().plus(delay)));
    return outcome;
  }

  /** A mail whose template fails still gets its record, which then shows the fault. */
  private String subjectOf(Mail mail) {
    try {
      return templates.subjectOf(mail.draft());
    } catch (TemplateFault _) {
      return "";
    }
  }

  private Results.Result result(
      UUID id, Mail mail, Status status, List<Notification.Attempt> attempts) {
    meters.count(status);
    return new Results.Result(id, mail, status, attempts, false, null);
  }

  private List<Notification.Attempt> attempt(Reply reply) {
    return List.of(new Notification.Attempt(clock.instant(), reply.isAccepted(), reply.words()));
  }

  /** What the mails of a batch share. */
  private record Run(MailServer server, MailServer.Line line, Letters letters, long deadline) {}
}
