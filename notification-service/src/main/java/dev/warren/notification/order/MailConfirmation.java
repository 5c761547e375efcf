package dev.warren.notification.order;

import dev.warren.messages.order.OrderConfirmed;
import dev.warren.notification.sending.Mailer;
import dev.warren.runtime.Dependency;
import dev.warren.runtime.Envelope;
import dev.warren.runtime.ExternalHandler;
import dev.warren.runtime.Outcome;
import java.util.List;
import org.springframework.stereotype.Component;

/** Tells the customer that an order is confirmed. */
@Component
class MailConfirmation implements ExternalHandler<OrderConfirmed> {
  private final Mailer mailer;

  MailConfirmation(Mailer mailer) {
    this.mailer = mailer;
  }

  @Override
  public List<Outcome> handle(List<Envelope<OrderConfirmed>> batch) {
    return mailer.send(batch.stream().map(OrderMails::confirmed).toList());
  }

  @Override
  public List<Dependency> dependencies() {
    return mailer.dependencies();
  }
}
