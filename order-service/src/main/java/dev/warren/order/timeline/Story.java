package dev.warren.order.timeline;

import dev.warren.messages.Route;
import dev.warren.messages.order.Customer;
import dev.warren.messages.order.LineQuantity;
import dev.warren.messages.order.OrderCancelled;
import dev.warren.messages.order.OrderConfirmed;
import dev.warren.messages.order.OrderRejected;
import dev.warren.messages.order.OrderShipped;
import dev.warren.messages.order.Reason;
import dev.warren.order.book.Balance;
import dev.warren.order.book.Order;
import dev.warren.order.book.OrderStatus;
import dev.warren.order.life.Change;
import dev.warren.runtime.Blocker;
import dev.warren.runtime.Causes;
import dev.warren.runtime.Trail;
import dev.warren.runtime.peer.Peers;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What an order's own row tells. */
record Story(Order order, List<Story.Step> steps, Instant changedAt) {
  private static final Duration USUAL_WAIT = Duration.ofSeconds(3);

  /** An order from before steps were kept has only its present status. */
  static Story of(Order order, String lines, Instant changedAt) {
    List<Step> steps =
        lines
            .lines()
            .map(line -> line.split(" ", 2))
            .map(parts -> new Step(Instant.ofEpochMilli(Long.parseLong(parts[0])), parts[1]))
            .toList();
    boolean untold =
        steps.isEmpty()
            && (order.status() == OrderStatus.CONFIRMED || order.status().isCalledOff());
    return new Story(
        order, untold ? List.of(new Step(changedAt, order.status().name())) : steps, changedAt);
  }

  List<Trail.Entry> entries() {
    var entries = new ArrayList<Trail.Entry>();
    String currency = order.details().currency() + " ";
    entries.add(
        entry(
            order.createdAt(),
            "Accepted, for "
                + currency
                + order.details().total()
                + (Boolean.TRUE.equals(order.details().hold()) ? ", and put on hold" : "")));
    order
        .payments()
        .forEach(payment ->
            entries.add(
                entry(
                    payment.recordedAt(),
                    "%s %s%s (%s)"
                        .formatted(
                            switch (payment.outcome()) {
                              case CAPTURED -> "Paid";
                              case FAILED -> "Failed to pay";
                              case REFUNDED -> "Refunded";
                            },
                            currency,
                            payment.amount(),
                            payment.transactionId()))));
    order
        .shipments()
        .forEach(shipment ->
            entries.add(
                entry(
                    shipment.recordedAt(),
                    "Shipped %d of its items (%s)"
                        .formatted(
                            shipment.lines().stream().mapToLong(LineQuantity::quantity).sum(),
                            shipment.shipmentId()))));
    steps.forEach(step -> entries.add(entry(step.at(), describe(step))));
    return entries;
  }

  /** Whether what follows from the last change has had its usual time. */
  boolean isLate(Instant now) {
    return changedAt.plus(USUAL_WAIT).isBefore(now);
  }

  /** The mails that it calls for, by the type of their event. */
  Map<String, Integer> mails() {
    return order.details().customer().equals(Customer.ERASED)
        ? Map.of()
        : Map.of(
            Route.of(OrderConfirmed.class).key(),
            reached(OrderStatus.CONFIRMED),
            Route.of(OrderRejected.class).key(),
            reached(OrderStatus.REJECTED),
            Route.of(OrderCancelled.class).key(),
            reached(OrderStatus.CANCELLED),
            Route.of(OrderShipped.class).key(),
            order.shipments().size());
  }

  /** What the order needs from the shop or the customer before it can go on. */
  Optional<Blocker> waitsFor() {
    return switch (order.status()) {
      case HELD ->
          Optional.of(
              new Blocker(
                  Blocker.Code.HELD,
                  "It is on hold",
                  "Release it with POST /api/v1/order/process/" + order.id()));
      case AWAITING_PAYMENT ->
          Optional.of(
              new Blocker(
                  Blocker.Code.AWAITING_PAYMENT,
                  "It is waiting for payment until " + order.details().payBy(),
                  "If the customer has paid, report that to POST /api/v1/orders/"
                      + order.id()
                      + "/payments",
                  order.details().payBy()));
      default -> Optional.empty();
    };
  }

  Optional<Blocker> refund() {
    Balance balance = order.balance();
    return Optional.of(
            new Blocker(
                Blocker.Code.REFUND_DUE,
                "A refund of " + order.details().currency() + " " + balance.refundDue() + " is due",
                "Refund it at your payment provider, and report that to POST /api/v1/orders/"
                    + order.id()
                    + "/payments"))
        .filter(_ -> balance.paymentStatus() == Balance.Status.REFUND_DUE);
  }

  private int reached(OrderStatus status) {
    return steps.stream().anyMatch(step -> step.what().equals(status.name())) ? 1 : 0;
  }

  private String describe(Step step) {
    Reason reason = order.status().name().equals(step.what()) ? order.reason() : null;
    return switch (step.what()) {
      case "PLACED" -> "Released for the stock decision";
      case "AWAITING_PAYMENT" -> "Stock reserved; waiting for payment";
      case "CONFIRMED" ->
          reached(OrderStatus.AWAITING_PAYMENT) > 0 ? "Confirmed" : "Stock reserved; confirmed";
      case "REJECTED" ->
          "Rejected: out of stock"
              + (reason == null ? "" : " of " + Causes.oneLine(String.join(", ", reason.skus())));
      case "CANCELLED" ->
          Reason.NOT_PAID.equals(reason) ? "Cancelled: not paid in time" : "Cancelled by the shop";
      case Change.CORRECTED -> "Contact details or address corrected";
      case Change.ERASED -> "The customer's data was erased";
      default -> step.what();
    };
  }

  private static Trail.Entry entry(Instant at, String what) {
    return new Trail.Entry(at, Peers.ORDERS, what);
  }

  record Step(Instant at, String what) {}
}
