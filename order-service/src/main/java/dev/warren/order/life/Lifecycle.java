package dev.warren.order.life;

import static dev.warren.order.book.OrderStatus.AWAITING_PAYMENT;
import static dev.warren.order.book.OrderStatus.CANCELLED;
import static dev.warren.order.book.OrderStatus.CONFIRMED;
import static dev.warren.order.book.OrderStatus.HELD;
import static dev.warren.order.book.OrderStatus.PARTLY_SHIPPED;
import static dev.warren.order.book.OrderStatus.PLACED;
import static dev.warren.order.book.OrderStatus.REJECTED;
import static dev.warren.order.book.OrderStatus.SHIPPED;
import static java.util.Objects.requireNonNull;

import dev.warren.messages.order.OrderAwaitingPayment;
import dev.warren.messages.order.OrderCancelled;
import dev.warren.messages.order.OrderConfirmed;
import dev.warren.messages.order.OrderCorrected;
import dev.warren.messages.order.OrderDetails;
import dev.warren.messages.order.OrderPaid;
import dev.warren.messages.order.OrderPlaced;
import dev.warren.messages.order.OrderRefundDue;
import dev.warren.messages.order.OrderRefunded;
import dev.warren.messages.order.OrderRejected;
import dev.warren.messages.order.OrderShipped;
import dev.warren.messages.order.PaymentTerms;
import dev.warren.messages.order.ProcessOrder;
import dev.warren.messages.order.Reason;
import dev.warren.messages.order.Shipment;
import dev.warren.order.book.Balance;
import dev.warren.order.book.Order;
import dev.warren.runtime.Ids;
import dev.warren.runtime.http.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.springframework.http.HttpStatus;

/**
 * The state machine: every step that an order can take, and the messages that follow from it. It
 * touches neither database nor clock. A repeated step changes nothing, and one that is not allowed
 * throws its {@link Problem}.
 */
public final class Lifecycle {
  private static final Duration TIME_TO_PAY = Duration.ofMinutes(30);

  private Lifecycle() {}

  /** An order that is about to be stored. */
  public static Order open(OrderDetails details, Instant now) {
    boolean held = Boolean.TRUE.equals(details.hold());
    OrderDetails timed = held || details.payBy() != null ? details : withTimeToPay(details, now);
    return new Order(
        Ids.next(),
        held ? HELD : PLACED,
        1,
        now,
        null,
        timed,
        List.of(),
        List.of(),
        UUID.randomUUID());
  }

  /** The messages of an order that has just reached its status. */
  public static List<Record> announce(Order order) {
    UUID id = order.id();
    int version = order.version();
    OrderDetails details = order.details();
    return switch (order.status()) {
      case PLACED ->
          List.of(new OrderPlaced(id, version, details.reference()), new ProcessOrder(id));
      case AWAITING_PAYMENT -> List.of(new OrderAwaitingPayment(id, version, details));
      case CONFIRMED -> List.of(new OrderConfirmed(id, version, details));
      case REJECTED ->
          List.of(new OrderRejected(id, version, requireNonNull(order.reason()), details));
      case CANCELLED ->
          List.of(
              new OrderCancelled(
                  id,
                  version,
                  requireNonNull(order.reason()),
                  order.unshipped(),
                  order.balance().refundDue(),
                  details));
      case HELD, PARTLY_SHIPPED, SHIPPED -> List.of();
    };
  }

  /** Takes the stock decision on an order that is {@code PLACED}. */
  public static Change decide(Order order, List<String> shortSkus) {
    if (!shortSkus.isEmpty()) {
      return step(order, order.with(REJECTED, Reason.outOfStock(shortSkus)));
    }
    boolean waits =
        order.details().paymentTerms() == PaymentTerms.UPFRONT && !order.balance().covers();
    return step(order, order.with(waits ? AWAITING_PAYMENT : CONFIRMED, null));
  }

  /** An order whose time to pay ran out while it could not be paid for gets that time anew. */
  static Change release(Order order, Instant now) {
    if (order.status() != HELD && order.status() != REJECTED) {
      return Change.none(order);
    }
    Instant payBy = order.details().payBy();
    Order placed = order.with(PLACED, null);
    return step(
        order,
        payBy != null && payBy.isAfter(now)
            ? placed
            : placed.with(withTimeToPay(order.details(), now)));
  }

  /** Money is recorded in every status: it has moved, whatever became of the order. */
  static Change pay(Order order, NewPayment report, Instant now) {
    return report
        .newTo(order, now)
        .map(order::with)
        .map(paid ->
            paid.status() == AWAITING_PAYMENT && paid.balance().covers()
                ? paid.with(CONFIRMED, null)
                : paid)
        .map(paid -> step(order, paid))
        .orElse(Change.none(order));
  }

  static Change ship(Order order, NewShipment report, Instant now) {
    if (report.isRecordedIn(order)) {
      return Change.none(order);
    }
    if (order.status() != CONFIRMED && order.status() != PARTLY_SHIPPED) {
      throw conflict(order, "only one that is CONFIRMED or PARTLY_SHIPPED can ship");
    }
    Order shipped = order.with(report.outOf(order, now));
    return step(
        order, shipped.with(shipped.unshipped().isEmpty() ? SHIPPED : PARTLY_SHIPPED, null));
  }

  static Change cancel(Order order) {
    return switch (order.status()) {
      case CANCELLED -> Change.none(order);
      case SHIPPED -> throw conflict(order, "nothing is left to cancel");
      default -> step(order, order.with(CANCELLED, Reason.CANCELLED_BY_SHOP));
    };
  }

  static Change expire(Order order, Instant now) {
    boolean overdue =
        order.status() == AWAITING_PAYMENT && !requireNonNull(order.details().payBy()).isAfter(now);
    return overdue ? step(order, order.with(CANCELLED, Reason.NOT_PAID)) : Change.none(order);
  }

  static Change correct(Order order, Contact contact) {
    Contact current = Contact.of(order);
    boolean moves = !Objects.equals(contact.shippingAddress(), current.shippingAddress());
    if (moves && (order.status() == SHIPPED || order.status() == CANCELLED)) {
      throw conflict(order, "its shippingAddress can no longer change");
    }
    return contact.equals(current)
        ? Change.none(order)
        : step(
            order,
            order.with(
                order
                    .details()
                    .with(contact.customer(), contact.shippingAddress(), order.details().payBy())));
  }

  /** No event tells of it: whoever erases a customer here sees to their other systems too. */
  static Change erase(Order order) {
    Order anonymous = order.anonymous();
    return anonymous.equals(order)
        ? Change.none(order)
        : new Change(order, anonymous.nextVersion(), List.of());
  }

  /** Derives the messages from what differs, so that no step can forget one. */
  private static Change step(Order before, Order changed) {
    Order after = changed.nextVersion();
    UUID id = after.id();
    int version = after.version();
    OrderDetails details = after.details();
    Balance was = before.balance();
    Balance is = after.balance();
    var messages = new ArrayList<Record>();
    // What was due back from a rejected order pays for it when it is tried again.
    boolean moneyCame = is.amountPaid().exceeds(was.amountPaid()) || before.status() == REJECTED;
    if (moneyCame && isSettled(is) && !isSettled(was)) {
      messages.add(new OrderPaid(id, version, is.amountPaid(), details));
    }
    if (after.status() != before.status()) {
      messages.addAll(announce(after));
    }
    for (Shipment shipment :
        after.shipments().subList(before.shipments().size(), after.shipments().size())) {
      messages.add(new OrderShipped(id, version, shipment, after.status() == SHIPPED, details));
    }
    if (is.amountRefunded().exceeds(was.amountRefunded())) {
      messages.add(new OrderRefunded(id, version, is.amountRefunded(), is.refundDue(), details));
    }
    if (is.refundDue().exceeds(was.refundDue())) {
      messages.add(new OrderRefundDue(id, version, is.refundDue(), details));
    }
    if (!Contact.of(after).equals(Contact.of(before))) {
      messages.add(new OrderCorrected(id, version, details));
    }
    return new Change(before, after, messages);
  }

  private static boolean isSettled(Balance balance) {
    return balance.amountOwed().value().signum() > 0 && balance.covers();
  }

  private static OrderDetails withTimeToPay(OrderDetails details, Instant now) {
    return details.paymentTerms() == PaymentTerms.UPFRONT
        ? details.with(details.customer(), details.shippingAddress(), now.plus(TIME_TO_PAY))
        : details;
  }

  private static Problem conflict(Order order, String why) {
    return new Problem(HttpStatus.CONFLICT, "The order is " + order.status() + ": " + why)
        .with("orderStatus", order.status());
  }
}
