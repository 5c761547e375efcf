package dev.warren.notification.order;

import dev.warren.messages.order.OrderRejected;
import dev.warren.notification.history.Notifications;
import dev.warren.notification.sending.Mail;
import dev.warren.notification.sending.Mailer;
import dev.warren.runtime.Dependency;
import dev.warren.runtime.Envelope;
import dev.warren.runtime.ExternalHandler;
import dev.warren.runtime.Outcome;
import java.util.List;
import org.springframework.stereotype.Component;

/** Tells the customer that an order cannot be filled, unless it has been confirmed since. */
@Component
class MailRejection implements ExternalHandler<OrderRejected> {
  private final Mailer mailer;
  private final Notifications notifications;

  MailRejection(Mailer mailer, Notifications notifications) {
    this.mailer = mailer;
    this.notifications = notifications;
  }

  @Override
  public List<Outcome> handle(List<Envelope<OrderRejected>> batch) {
    return mailer.send(batch.stream().map(this::mail).toList());
  }

  private Mail mail(Envelope<OrderRejected> message) {
    return OrderMails.rejected(
        message, () -> notifications.exists(message.data().orderId(), OrderMails.CONFIRMED));
  }

  @Override
  public List<Dependency> dependencies() {
    return mailer.dependencies();
  }
}
