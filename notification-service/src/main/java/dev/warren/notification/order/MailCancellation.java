package dev.warren.notification.order;

import dev.warren.messages.order.LineQuantity;
import dev.warren.messages.order.OrderCancelled;
import dev.warren.messages.order.OrderLine;
import dev.warren.notification.sending.Mail;
import dev.warren.notification.sending.MailHandler;
import dev.warren.notification.sending.Mailer;
import dev.warren.notification.smtp.MailServer;
import dev.warren.runtime.Envelope;
import java.util.HashMap;
import org.springframework.stereotype.Component;

/** Tells the customer that an order, or what was left of it, is cancelled. */
@Component
class MailCancellation extends MailHandler<OrderCancelled> {
  MailCancellation(Mailer mailer, MailServer server) {
    super(mailer, server);
  }

  @Override
  protected Mail mailFor(Envelope<OrderCancelled> message) {
    OrderCancelled event = message.data();
    long ordered = event.order().lines().stream().mapToLong(OrderLine::quantity).sum();
    var variables = new HashMap<String, Object>();
    variables.put("lines", OrderMails.linesOf(event.order(), event.lines()));
    variables.put(
        "partly", event.lines().stream().mapToLong(LineQuantity::quantity).sum() < ordered);
    variables.put("reason", event.reason().code());
    if (event.refundDue().value().signum() > 0) {
      variables.put("refundDue", event.refundDue().toString());
    }
    return OrderMails.about(
        message, event.orderId(), event.order(), OrderMails.CANCELLED, variables);
  }
}
