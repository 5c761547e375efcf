package dev.warren.notification.account;

import dev.warren.messages.password.AccountCreated;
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

/** Welcomes the owner of a new account. */
@Component
class MailWelcome extends MailHandler<AccountCreated> {
  MailWelcome(Mailer mailer, MailServer server) {
    super(mailer, server);
  }

  @Override
  protected Mail mailFor(Envelope<AccountCreated> message) {
    AccountCreated event = message.data();
    var to = Mailbox.fromMessage("email", event.email(), null);
    var draft = new Draft(to, "welcome", Map.of("email", event.email()));
    return new Mail(message, Topic.of(event.accountId()), draft);
  }
}
