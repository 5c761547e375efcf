package dev.warren.notification.trail;

import dev.warren.messages.Subscription;
import dev.warren.messages.notification.SendMail;
import dev.warren.messages.order.OrderCancelled;
import dev.warren.messages.order.OrderConfirmed;
import dev.warren.messages.order.OrderShipped;
import dev.warren.notification.history.Notification;
import dev.warren.notification.history.Notifications;
import dev.warren.notification.smtp.MailServer;
import dev.warren.runtime.Blocker;
import dev.warren.runtime.Dependency;
import dev.warren.runtime.Trail;
import dev.warren.runtime.peer.Peers;
import dev.warren.runtime.watch.QueueBlockers;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.stereotype.Component;

/** What became of an order's mails, and where those are that have no record yet. */
@Component
class MailTrail {
  private final Notifications notifications;
  private final Dependency server;
  private final Dependency allowance;
  private final QueueBlockers queues;

  MailTrail(
      Notifications notifications,
      MailServer server,
      @Qualifier("mailAllowance") Dependency allowance,
      QueueBlockers queues) {
    this.notifications = notifications;
    this.server = server.dependency();
    this.allowance = allowance;
    this.queues = queues;
  }

  Trail of(UUID orderId, Trail.Owed owed) {
    List<Notification> mails = notifications.about(orderId);
    Set<UUID> replaced =
        mails.stream()
            .map(Notification::resendOf)
            .filter(Objects::nonNull)
            .collect(Collectors.toSet());
    List<Notification> current =
        mails.stream()
            .filter(mail -> !replaced.contains(mail.id()) && !isOvertaken(mail, owed))
            .toList();
    Optional<Class<?>> awaited =
        Subscription.ALL.stream()
            .filter(queue -> isAwaited(queue, mails, owed))
            .<Class<?>>map(Subscription::type)
            .findFirst()
            .or(() ->
                current.stream().anyMatch(mail -> mail.status() == Notification.Status.QUEUED)
                    ? Optional.of(SendMail.class)
                    : Optional.empty());
    Optional<Blocker> blocker =
        awaited
            .flatMap(_ -> outage())
            .or(() -> current.stream().flatMap(mail -> blockerOf(mail).stream()).findFirst())
            .or(() -> awaited.filter(_ -> owed.late()).map(type -> queues.whereIs(orderId, type)));
    return new Trail(mails.stream().flatMap(MailTrail::entriesOf).toList(), blocker.orElse(null));
  }

  /** An order's mail has the name of its queue as its template. */
  private static boolean isAwaited(Subscription queue, List<Notification> mails, Trail.Owed owed) {
    return owed.count(queue.type())
        > mails.stream()
            .filter(mail ->
                mail.resendOf() == null
                    && mail.template().equals(queue.name())
                    && mail.status() != Notification.Status.QUEUED)
            .count();
  }

  /** Nobody waits for a mail that is no longer true. */
  private static boolean isOvertaken(Notification mail, Trail.Owed owed) {
    return switch (mail.template()) {
      case "order-confirmed" ->
          owed.count(OrderCancelled.class) > 0 && owed.count(OrderShipped.class) == 0;
      case "order-rejected" ->
          owed.count(OrderConfirmed.class) + owed.count(OrderCancelled.class) > 0;
      default -> false;
    };
  }

  private Optional<Blocker> outage() {
    return server
        .outage()
        .map(cause ->
            new Blocker(
                Blocker.Code.MAIL_SERVER_DOWN,
                "The mail server is down or refuses Warren, so its mail waits: " + cause,
                "Bring the SMTP server back, or mend the SMTP_* settings. The mail then goes by itself"))
        .or(() ->
            allowance
                .outage()
                .map(cause ->
                    new Blocker(
                        Blocker.Code.MAIL_RATE_REACHED,
                        "Its mail waits, because " + cause,
                        "Wait, or raise MAIL_RATE")));
  }

  private static Optional<Blocker> blockerOf(Notification mail) {
    String name = "The mail " + mail.template();
    String reply = mail.attempts().isEmpty() ? "" : ": " + mail.attempts().getLast().reply();
    return switch (mail.status()) {
      case FAILED ->
          Optional.of(
              new Blocker(
                  Blocker.Code.DEAD_LETTERED,
                  name + " was given up on and dead-lettered" + reply,
                  "Remove the cause and replay its dead letter. If that was discarded or the address is wrong, resend notification "
                      + mail.id()));
      case SUPPRESSED ->
          Optional.of(
              new Blocker(
                  Blocker.Code.ADDRESS_SUPPRESSED,
                  name + " was not sent, because the address is suppressed",
                  "Resend notification "
                      + mail.id()
                      + ", to another address or after taking this one off the suppression list"));
      case QUEUED ->
          Optional.ofNullable(mail.nextAttemptAt())
              .map(next ->
                  new Blocker(
                      Blocker.Code.MAIL_RETRYING,
                      name + " is retried at " + next.truncatedTo(ChronoUnit.SECONDS) + reply,
                      "Wait, or remove the cause that the reply names",
                      next));
      case SENT, EXPIRED -> Optional.empty();
    };
  }

  private static Stream<Trail.Entry> entriesOf(Notification mail) {
    String name = "Mail " + mail.template() + " to " + mail.to();
    Stream<Trail.Entry> attempts =
        mail.attempts().stream()
            .map(attempt ->
                new Trail.Entry(
                    attempt.at(),
                    Peers.NOTIFICATIONS,
                    name + (attempt.accepted() ? " sent: " : " failed: ") + attempt.reply()));
    Instant last = mail.attempts().isEmpty() ? mail.createdAt() : mail.attempts().getLast().at();
    return switch (mail.status()) {
      case SUPPRESSED ->
          Stream.concat(
              attempts,
              Stream.of(
                  new Trail.Entry(
                      last, Peers.NOTIFICATIONS, name + " not sent: the address is suppressed")));
      case EXPIRED ->
          Stream.concat(
              attempts,
              Stream.of(
                  new Trail.Entry(
                      last, Peers.NOTIFICATIONS, name + " not sent: it was no longer true")));
      case QUEUED, SENT, FAILED -> attempts;
    };
  }
}
