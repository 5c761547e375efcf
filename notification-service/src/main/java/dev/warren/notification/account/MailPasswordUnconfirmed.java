package dev.warren.notification.account;

import dev.warren.messages.password.PasswordUnconfirmed;
import dev.warren.notification.compose.Draft;
import dev.warren.notification.compose.Mailbox;
import dev.warren.notification.sending.Mail;
import dev.warren.notification.sending.MailHandler;
import dev.warren.notification.sending.Mailer;
import dev.warren.notification.sending.Topic;
import dev.warren.notification.smtp.MailServer;
import dev.warren.runtime.Envelope;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Tells an account's owner that its password may have changed. */
@Component
class MailPasswordUnconfirmed extends MailHandler<PasswordUnconfirmed> {
  MailPasswordUnconfirmed(Mailer mailer, MailServer server) {
    super(mailer, server);
  }

  @Override
  protected Mail mailFor(Envelope<PasswordUnconfirmed> message) {
    PasswordUnconfirmed event = message.data();
    var to = Mailbox.fromMessage("email", event.email(), null);
    var draft =
        new Draft(
            to,
            "password-unconfirmed",
            Map.of("email", event.email(), "time", event.at().toString()));
    return new Mail(message, Topic.of(event.changeId()), draft);
  }
}
