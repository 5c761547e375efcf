package dev.warren.notification.account;

import dev.warren.messages.password.SendResetLink;
import dev.warren.notification.compose.Draft;
import dev.warren.notification.compose.Mailbox;
import dev.warren.notification.sending.Mail;
import dev.warren.notification.sending.MailHandler;
import dev.warren.notification.sending.Mailer;
import dev.warren.notification.sending.Topic;
import dev.warren.notification.smtp.MailServer;
import dev.warren.runtime.Envelope;
import dev.warren.runtime.HopelessMessageException;
import dev.warren.runtime.Seal;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Import;
import org.springframework.stereotype.Component;

/** Mails a reset link, on threads and connections that no other mail can take. */
@Component
@Import(Seal.class)
class MailResetLink extends MailHandler<SendResetLink> {
  private final int connections;
  private final Seal seal;
  private final Clock clock;

  MailResetLink(
      Mailer mailer,
      @Qualifier(MailServer.FOR_RESET_LINKS) MailServer server,
      Seal seal,
      Clock clock) {
    super(mailer, server);
    this.connections = server.connections();
    this.seal = seal;
    this.clock = clock;
  }

  @Override
  public OptionalInt reservedThreads() {
    return OptionalInt.of(connections);
  }

  @Override
  protected Mail mailFor(Envelope<SendResetLink> message) {
    SendResetLink command = message.data();
    BooleanSupplier expired = () -> !clock.instant().isBefore(command.expiresAt());
    // A link that has run out is not opened: its key may have been retired.
    boolean tooLate = expired.getAsBoolean();
    Draft draft = draft(command.to(), tooLate ? "" : open(command), minutesLeft(command));
    return new Mail(message, Topic.of(command.linkId()), draft)
        .unless(() -> tooLate || expired.getAsBoolean());
  }

  private static Draft draft(String to, String link, long minutes) {
    return new Draft(
        Mailbox.fromMessage("to", to, null),
        Draft.RESET_LINK,
        Map.of("link", link, "minutes", minutes));
  }

  private String open(SendResetLink command) {
    return seal.open(command.sealedLink(), command.terms())
        .orElseThrow(() ->
            new HopelessMessageException(
                "The link does not open: the message was changed, or WARREN_RESET_KEY is not"
                    + " the one that password-service used"));
  }

  private long minutesLeft(SendResetLink command) {
    Duration left = Duration.between(clock.instant(), command.expiresAt());
    return Math.max(1, left.plusSeconds(30).toMinutes());
  }
}
