package dev.warren.notification.request;

import dev.warren.messages.notification.SendMail;
import dev.warren.notification.sending.Mail;
import dev.warren.notification.sending.MailHandler;
import dev.warren.notification.sending.Mailer;
import dev.warren.notification.smtp.MailServer;
import dev.warren.runtime.Envelope;
import dev.warren.runtime.HopelessMessageException;
import org.springframework.stereotype.Component;

/** Sends mail from its record. */
@Component
class MailRequested extends MailHandler<SendMail> {
  private final Requests requests;

  MailRequested(Mailer mailer, MailServer server, Requests requests) {
    super(mailer, server);
    this.requests = requests;
  }

  @Override
  protected Mail mailFor(Envelope<SendMail> message) {
    Requests.Stored stored =
        requests
            .find(message.data().notificationId())
            .orElseThrow(() ->
                new HopelessMessageException("No mail that can be sent has this notificationId"));
    return new Mail(message, stored.topic(), stored.draft());
  }
}
