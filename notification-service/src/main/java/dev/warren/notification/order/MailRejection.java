package dev.warren.notification.order;

import dev.warren.messages.order.OrderRejected;
import dev.warren.notification.history.Notifications;
import dev.warren.notification.sending.Mailer;
import dev.warren.runtime.Dependency;
import dev.warren.runtime.Envelope;
import dev.warren.runtime.ExternalHandler;
import dev.warren.runtime.Outcome;
import java.util.List;
import java.util.Set;
import java.util.UUID;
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
    List<UUID> orderIds = batch.stream().map(message -> message.data().orderId()).toList();
    Set<UUID> confirmed = notifications.ordersWith(OrderMails.CONFIRMED, orderIds);
    return mailer.send(
        batch.stream()
            .map(
                message ->
                    OrderMails.rejected(message, confirmed.contains(message.data().orderId())))
            .toList());
  }

  @Override
  public List<Dependency> dependencies() {
    return mailer.dependencies();
  }
}
