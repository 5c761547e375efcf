package dev.warren.notification.order;

import dev.warren.messages.order.Customer;
import dev.warren.messages.order.LineQuantity;
import dev.warren.messages.order.OrderDetails;
import dev.warren.notification.compose.Draft;
import dev.warren.notification.compose.Mailbox;
import dev.warren.notification.sending.Mail;
import dev.warren.notification.sending.Topic;
import dev.warren.runtime.Envelope;
import dev.warren.runtime.HopelessMessageException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Drafts the mails about an order. */
final class OrderMails {
  static final String CONFIRMED = "order-confirmed";

  static final String SHIPPED = "order-shipped";
  static final String CANCELLED = "order-cancelled";

  private OrderMails() {}

  /**
   * A mail to the order's customer, whose template gets {@code order} and the further variables.
   */
  static Mail about(
      Envelope<?> cause,
      UUID id,
      OrderDetails order,
      String template,
      Map<String, Object> further) {
    Customer customer = order.customer();
    var to = Mailbox.fromMessage("order.customer.email", customer.email(), customer.name());
    var variables = new HashMap<>(further);
    variables.put("order", OrderView.of(id, order));
    return new Mail(
        cause,
        Topic.order(id, order.reference()),
        new Draft(to, template, customer.locale(), variables));
  }

  static List<OrderView.Line> linesOf(OrderDetails order, List<LineQuantity> parts) {
    if (parts.stream().anyMatch(part -> part.line() < 1 || part.line() > order.lines().size())) {
      throw new HopelessMessageException("lines names a line that the order does not have");
    }
    return OrderView.linesOf(parts.stream().map(order::partOf));
  }
}
