package dev.warren.notification.order;

import dev.warren.messages.order.OrderConfirmed;
import dev.warren.notification.history.Notifications;
import dev.warren.notification.sending.Mail;
import dev.warren.notification.sending.MailHandler;
import dev.warren.notification.sending.Mailer;
import dev.warren.notification.smtp.MailServer;
import dev.warren.runtime.Envelope;
import dev.warren.runtime.Ids;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Tells the customer that an order is confirmed, unless that comes late and is no longer true. */
@Component
class MailConfirmation extends MailHandler<OrderConfirmed> {
  private static final Duration IN_TIME = Duration.ofMinutes(1);

  private final Notifications notifications;
  private final Clock clock;

  MailConfirmation(Mailer mailer, MailServer server, Notifications notifications, Clock clock) {
    super(mailer, server);
    this.notifications = notifications;
    this.clock = clock;
  }

  @Override
  protected Mail mailFor(Envelope<OrderConfirmed> message) {
    OrderConfirmed event = message.data();
    Mail mail =
        OrderMails.about(message, event.orderId(), event.order(), OrderMails.CONFIRMED, Map.of())
            .unless(() ->
                message.time().isBefore(clock.instant().minus(IN_TIME))
                    && isWhollyCancelled(event.orderId()));
    // Any later version has waited for a payment or for the shop.
    return event.version() == 2
        ? Ids.timeOf(event.orderId()).map(mail::timedFrom).orElse(mail)
        : mail;
  }

  @Override
  public Optional<String> staleBecause(Envelope<OrderConfirmed> message) {
    return isWhollyCancelled(message.data().orderId())
        ? Optional.of("The order has been cancelled since")
        : super.staleBecause(message);
  }

  private boolean isWhollyCancelled(UUID orderId) {
    return notifications.exists(orderId, OrderMails.CANCELLED)
        && !notifications.exists(orderId, OrderMails.SHIPPED);
  }
}
