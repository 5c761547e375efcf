package dev.warren.notification.order;

import dev.warren.messages.order.Customer;
import dev.warren.messages.order.OrderConfirmed;
import dev.warren.messages.order.OrderDetails;
import dev.warren.messages.order.OrderRejected;
import dev.warren.notification.compose.Draft;
import dev.warren.notification.compose.Mailbox;
import dev.warren.notification.sending.Mail;
import dev.warren.notification.sending.Topic;
import dev.warren.runtime.Envelope;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BooleanSupplier;

/** Drafts the mails about an order. */
final class OrderMails {
  static final String CONFIRMED = "order-confirmed";
  static final String REJECTED = "order-rejected";

  private OrderMails() {}

  static Mail confirmed(Envelope<OrderConfirmed> message) {
    OrderConfirmed event = message.data();
    Draft draft = draft(CONFIRMED, event.orderId(), event.order(), Set.of());
    return new Mail(message, Topic.order(event.orderId(), event.order().reference()), draft);
  }

  static Mail rejected(Envelope<OrderRejected> message, BooleanSupplier confirmedSince) {
    OrderRejected event = message.data();
    Draft draft =
        draft(REJECTED, event.orderId(), event.order(), Set.copyOf(event.reason().skus()));
    return new Mail(
        message, Topic.order(event.orderId(), event.order().reference()), draft, confirmedSince);
  }

  private static Draft draft(String template, UUID id, OrderDetails order, Set<String> shortSkus) {
    Customer customer = order.customer();
    var to = Mailbox.fromMessage("order.customer.email", customer.email(), customer.name());
    return new Draft(to, template, Map.of("order", OrderView.of(id, order, shortSkus)));
  }
}
