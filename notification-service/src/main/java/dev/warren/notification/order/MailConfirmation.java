package dev.warren.notification.order;

import dev.warren.messages.order.OrderConfirmed;
import dev.warren.notification.sending.Mail;
import dev.warren.notification.sending.MailHandler;
import dev.warren.notification.sending.Mailer;
import dev.warren.notification.smtp.MailServer;
import dev.warren.runtime.Envelope;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Tells the customer that an order is confirmed. */
@Component
class MailConfirmation extends MailHandler<OrderConfirmed> {
  MailConfirmation(Mailer mailer, MailServer server) {
    super(mailer, server);
  }

  @Override
  protected Mail mailFor(Envelope<OrderConfirmed> message) {
    OrderConfirmed event = message.data();
    return OrderMails.about(
        message, event.orderId(), event.order(), OrderMails.CONFIRMED, Map.of());
  }
}
