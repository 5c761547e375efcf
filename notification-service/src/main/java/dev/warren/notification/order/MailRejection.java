package dev.warren.notification.order;

import dev.warren.messages.order.OrderRejected;
import dev.warren.notification.history.Notifications;
import dev.warren.notification.sending.Mail;
import dev.warren.notification.sending.MailHandler;
import dev.warren.notification.sending.Mailer;
import dev.warren.notification.smtp.MailServer;
import dev.warren.runtime.Envelope;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Tells the customer that an order cannot be filled, unless it has been confirmed since. */
@Component
class MailRejection extends MailHandler<OrderRejected> {
  private final Notifications notifications;

  MailRejection(Mailer mailer, MailServer server, Notifications notifications) {
    super(mailer, server);
    this.notifications = notifications;
  }

  @Override
  protected Mail mailFor(Envelope<OrderRejected> message) {
    OrderRejected event = message.data();
    Set<String> shortSkus = Set.copyOf(event.reason().skus());
    var lines =
        OrderView.linesOf(
            event.order().lines().stream().filter(line -> shortSkus.contains(line.sku())));
    return OrderMails.about(
            message, event.orderId(), event.order(), "order-rejected", Map.of("lines", lines))
        .unless(() -> notifications.exists(event.orderId(), OrderMails.CONFIRMED));
  }
}
