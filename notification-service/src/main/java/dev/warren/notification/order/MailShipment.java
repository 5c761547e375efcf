package dev.warren.notification.order;

import dev.warren.messages.order.OrderShipped;
import dev.warren.messages.order.Shipment;
import dev.warren.notification.sending.Mail;
import dev.warren.notification.sending.MailHandler;
import dev.warren.notification.sending.Mailer;
import dev.warren.notification.smtp.MailServer;
import dev.warren.runtime.Envelope;
import java.util.HashMap;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Tells the customer of each shipment. */
@Component
class MailShipment extends MailHandler<OrderShipped> {
  MailShipment(Mailer mailer, MailServer server) {
    super(mailer, server);
  }

  @Override
  protected Mail mailFor(Envelope<OrderShipped> message) {
    OrderShipped event = message.data();
    Shipment shipment = event.shipment();
    var variables = new HashMap<String, Object>();
    variables.put("lines", OrderMails.linesOf(event.order(), shipment.lines()));
    variables.put("complete", event.complete());
    Optional.ofNullable(shipment.carrier()).ifPresent(text -> variables.put("carrier", text));
    Optional.ofNullable(shipment.trackingNumber())
        .ifPresent(text -> variables.put("trackingNumber", text));
    Optional.ofNullable(shipment.trackingUrl())
        .ifPresent(text -> variables.put("trackingUrl", text));
    return OrderMails.about(message, event.orderId(), event.order(), OrderMails.SHIPPED, variables)
        .forPart(shipment.shipmentId());
  }
}
