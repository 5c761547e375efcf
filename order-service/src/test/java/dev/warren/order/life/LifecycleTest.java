package dev.warren.order.life;

import static java.math.BigDecimal.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.messages.order.Customer;
import dev.warren.messages.order.LineQuantity;
import dev.warren.messages.order.OrderCancelled;
import dev.warren.messages.order.OrderConfirmed;
import dev.warren.messages.order.OrderDetails;
import dev.warren.messages.order.OrderLine;
import dev.warren.messages.order.OrderRefundDue;
import dev.warren.messages.order.OrderShipped;
import dev.warren.messages.order.PaymentTerms;
import dev.warren.messages.order.Reason;
import dev.warren.messages.value.Amount;
import dev.warren.order.book.Balance;
import dev.warren.order.book.Order;
import dev.warren.order.book.OrderStatus;
import dev.warren.order.book.Payment;
import dev.warren.runtime.http.Problem;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Currency;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Throws random, repeated and reordered reports at an order, and keeps the books beside it. */
class LifecycleTest {
  private static final Instant START = Instant.parse("2027-01-01T12:00:00Z");
  private static final Currency GBP = Currency.getInstance("GBP");

  @Property(seed = "41", tries = 1500)
  void stockAndMoneyAlwaysBalance(@ForAll long seed) {
    var random = new Random(seed);
    var books = new Books(randomOrder(random));
    List<Amendments.Step> steps = randomSteps(random, books.order);

    for (int turn = 0; turn < 40; turn++) {
      Amendments.Step step = steps.get(random.nextInt(steps.size()));
      Instant now = START.plusSeconds(60L * turn);
      books.take(step, now);
      books.check();
      Order once = books.order;
      books.take(step, now);
      assertThat(books.order).as("after a repeat").isEqualTo(once);
    }
  }

  @Property(seed = "42", tries = 300)
  void theBalanceIsTheSameInAnyOrderOfArrival(@ForAll long seed) {
    var random = new Random(seed);
    Order order = Lifecycle.decide(place(randomOrder(random)), List.of()).after();
    var steps = new ArrayList<>(randomPayments(random, order));
    steps.addAll(List.copyOf(steps));
    if (random.nextBoolean()) {
      steps.add((current, _) -> Lifecycle.cancel(current));
    }
    var balances = new HashSet<Balance>();
    for (int round = 0; round < 5; round++) {
      Collections.shuffle(steps, random);
      Order current = order;
      for (var step : steps) {
        current = step.on(current, START).after();
      }
      balances.add(current.balance());
    }
    assertThat(balances).hasSize(1);
  }

  /** Two of 10.00 and one of 20.00, with 5.00 for shipping and 4.00 off: 41.00. */
  @ParameterizedTest
  @CsvSource({
    "'',                 0, false, UNPAID,          41.00, 0.00",
    "-41,                0, false, REFUNDED,        41.00, 0.00",
    "40,                 0, false, PARTLY_PAID,     41.00, 0.00",
    "40 1,               0, false, PAID,            41.00, 0.00",
    "41 41,              0, false, REFUND_DUE,      41.00, 41.00",
    "41 41 -41,          0, false, PAID,            41.00, 0.00",
    "41 -1,              0, false, PARTLY_REFUNDED, 41.00, 0.00",
    "41 -41,             0, false, REFUNDED,        41.00, 0.00",
    "'',                 0, true,  UNPAID,          0.00,  0.00",
    "41,                 0, true,  REFUND_DUE,      0.00,  41.00",
    "41 -40,             0, true,  REFUND_DUE,      0.00,  1.00",
    "41,                 1, true,  REFUND_DUE,      14.00, 27.00",
    "41 -27,             1, true,  PARTLY_REFUNDED, 14.00, 0.00",
    "23,                 2, true,  PAID,            23.00, 0.00"
  })
  void theBalanceFollowsFromTheSums(
      String amounts,
      int shipped,
      boolean cancelled,
      Balance.Status status,
      String owed,
      String due) {
    Order order =
        Lifecycle.decide(
                open(
                    PaymentTerms.INVOICE,
                    false,
                    "41.00",
                    "5",
                    line("A", 2, "10"),
                    line("B", 1, "20")),
                List.of())
            .after();
    for (String amount : amounts.isEmpty() ? List.<String>of() : List.of(amounts.split(" "))) {
      var outcome = amount.startsWith("-") ? Payment.Outcome.REFUNDED : Payment.Outcome.CAPTURED;
      order =
          Lifecycle.pay(
                  order,
                  new NewPayment(
                      "t" + order.version(),
                      outcome,
                      new Amount(new BigDecimal(amount).abs()),
                      GBP),
                  START)
              .after();
    }
    if (shipped > 0) {
      order =
          Lifecycle.ship(
                  order,
                  new NewShipment("s", null, null, null, List.of(new LineQuantity(1, shipped))),
                  START)
              .after();
    }
    Balance balance = (cancelled ? Lifecycle.cancel(order).after() : order).balance();

    assertThat(balance.paymentStatus()).isEqualTo(status);
    assertThat(balance.amountOwed()).hasToString(owed);
    assertThat(balance.refundDue()).hasToString(due);
  }

  @Test
  void theTimeToPayOfAHeldOrderStartsAtItsRelease() {
    Order held = open(PaymentTerms.UPFRONT, true, "1.00", "0", line("A", 1, "1"));
    Instant released = START.plus(Duration.ofDays(1));
    Order waiting = Lifecycle.decide(Lifecycle.release(held, released).after(), List.of()).after();

    assertThat(Lifecycle.expire(waiting, released.plusSeconds(1799)).isNone()).isTrue();
    assertThat(Lifecycle.expire(waiting, released.plusSeconds(1800)).after().reason())
        .isEqualTo(Reason.NOT_PAID);
  }

  @Test
  void failedChargesLeaveRoomForARealOne() {
    Order order =
        Lifecycle.decide(
                open(PaymentTerms.UPFRONT, false, "1.00", "0", line("A", 1, "1")), List.of())
            .after();
    for (int card = 0; card <= 1200; card++) {
      var outcome = card < 1200 ? Payment.Outcome.FAILED : Payment.Outcome.CAPTURED;
      order =
          Lifecycle.pay(
                  order,
                  new NewPayment("t" + card, outcome, new Amount(BigDecimal.ONE), GBP),
                  START)
              .after();
    }
    assertThat(order.status()).isEqualTo(OrderStatus.CONFIRMED);
  }

  private static Order place(Order order) {
    return Lifecycle.release(order, START).after();
  }

  private static Order randomOrder(Random random) {
    OrderLine[] lines =
        Stream.generate(() ->
                line(
                    "S" + random.nextInt(3),
                    1 + random.nextInt(4),
                    BigDecimal.valueOf(random.nextInt(4) * 3337L, 3).toString()))
            .limit(1 + random.nextInt(4))
            .toArray(OrderLine[]::new);
    String shipping = random.nextBoolean() ? "0" : "4.95";
    BigDecimal total =
        OrderLine.exactTotal(List.of(lines))
            .add(new BigDecimal(shipping))
            .multiply(BigDecimal.valueOf(random.nextInt(13), 1));
    return open(
        random.nextBoolean() ? PaymentTerms.UPFRONT : PaymentTerms.INVOICE,
        random.nextInt(4) == 0,
        total.setScale(2, RoundingMode.HALF_UP).toString(),
        shipping,
        lines);
  }

  private static List<Amendments.Step> randomPayments(Random random, Order order) {
    var steps = new ArrayList<Amendments.Step>();
    for (int number = 0; number < 5; number++) {
      BigDecimal share =
          order
              .details()
              .total()
              .value()
              .divide(BigDecimal.valueOf(1 + random.nextInt(2)), 2, RoundingMode.UP);
      var outcome = List.of(Payment.Outcome.values()).get(Math.max(0, random.nextInt(5) - 2));
      var payment = new NewPayment("t" + number, outcome, new Amount(share), GBP);
      steps.add((current, now) -> Lifecycle.pay(current, payment, now));
    }
    return steps;
  }

  private static List<Amendments.Step> randomSteps(Random random, Order order) {
    var steps = new ArrayList<>(randomPayments(random, order));
    for (int number = 0; number < 6; number++) {
      List<LineQuantity> lines =
          Stream.generate(() -> new LineQuantity(1 + random.nextInt(3), 1 + random.nextInt(2)))
              .limit(random.nextInt(3))
              .toList();
      var shipment =
          new NewShipment(
              "s" + random.nextInt(5),
              null,
              null,
              null,
              lines.isEmpty() && number == 0
                  ? null
                  : lines.isEmpty() ? List.of(new LineQuantity(1, 1)) : lines);
      steps.add((current, now) -> Lifecycle.ship(current, shipment, now));
    }
    for (List<String> shortSkus :
        List.of(List.<String>of(), List.<String>of(), List.<String>of(), List.of("S0"))) {
      steps.add((current, _) ->
          current.status() == OrderStatus.PLACED
              ? Lifecycle.decide(current, shortSkus)
              : Change.none(current));
    }
    steps.addAll(
        List.of(
            Lifecycle::release,
            Lifecycle::release,
            Lifecycle::expire,
            (current, _) -> Lifecycle.cancel(current)));
    return steps;
  }

  private static OrderLine line(String sku, int quantity, String price) {
    return new OrderLine(sku, null, quantity, new Amount(new BigDecimal(price)));
  }

  private static Order open(
      PaymentTerms terms, boolean hold, String total, String shipping, OrderLine... lines) {
    var customer = new Customer("ada@example.com", null, null, null, null);
    return Lifecycle.open(
        new OrderDetails(
            null,
            customer,
            GBP,
            terms,
            List.of(lines),
            null,
            new Amount(new BigDecimal(shipping)),
            null,
            null,
            null,
            new Amount(new BigDecimal(total)),
            null,
            hold,
            null),
        START);
  }

  /** What a warehouse and an accountant would know from the steps and their messages alone. */
  private static final class Books {
    private final Map<String, Long> reserved = new HashMap<>();
    private final Map<String, Long> shipped = new HashMap<>();
    private final List<Record> messages = new ArrayList<>();
    private Order order;

    Books(Order order) {
      this.order = order;
    }

    void take(Amendments.Step step, Instant now) {
      Change change;
      try {
        change = step.on(order, now);
      } catch (Problem refusal) {
        assertThat(refusal.getStatusCode().value()).isIn(409, 422);
        return;
      }
      Order after = change.after();
      if (order.status() == OrderStatus.PLACED && after.status().holdsStock()) {
        order
            .details()
            .lines()
            .forEach(line -> reserved.merge(line.sku(), (long) line.quantity(), Long::sum));
      }
      change.unreserved().forEach((sku, count) -> reserved.merge(sku, -count, Long::sum));
      change.shipped().forEach((sku, count) -> shipped.merge(sku, count, Long::sum));
      if (change.messages().stream().anyMatch(OrderConfirmed.class::isInstance)
          && order.details().paymentTerms() == PaymentTerms.UPFRONT) {
        assertThat(kept(after)).isGreaterThanOrEqualTo(order.details().total().value());
      }
      if (after.balance().refundDue().exceeds(order.balance().refundDue())) {
        assertThat(change.messages()).hasAtLeastOneElementOfType(OrderRefundDue.class);
      }
      if (order.status() == OrderStatus.SHIPPED || order.status() == OrderStatus.CANCELLED) {
        assertThat(after.status()).isEqualTo(order.status());
      }
      messages.addAll(change.messages());
      order = after;
    }

    void check() {
      var ordered = new HashMap<String, Long>();
      order
          .details()
          .lines()
          .forEach(line -> ordered.merge(line.sku(), (long) line.quantity(), Long::sum));
      ordered.forEach((sku, count) -> {
        long left = count - shipped.getOrDefault(sku, 0L);
        assertThat(left).isBetween(0L, order.status() == OrderStatus.SHIPPED ? 0 : count);
        assertThat(reserved.getOrDefault(sku, 0L))
            .isEqualTo(order.status().holdsStock() ? left : 0);
      });
      Balance balance = order.balance();
      BigDecimal total = order.details().total().value();
      BigDecimal owed = balance.amountOwed().value();
      assertThat(balance.amountPaid().value().subtract(balance.amountRefunded().value()))
          .isEqualByComparingTo(kept(order));
      assertThat(balance.refundDue().value())
          .isEqualByComparingTo(kept(order).subtract(owed).max(ZERO));
      boolean calledOff = order.status().isCalledOff();
      assertThat(owed)
          .isBetween(calledOff ? ZERO : total, calledOff && shipped.isEmpty() ? ZERO : total);
      assertThat(order.payments()).extracting(Payment::transactionId).doesNotHaveDuplicates();
      assertThat(count(OrderShipped.class)).isEqualTo(order.shipments().size());
      assertThat(count(OrderConfirmed.class)).isBetween(shipped.isEmpty() ? 0L : 1L, 1L);
      assertThat(count(OrderCancelled.class))
          .isEqualTo(order.status() == OrderStatus.CANCELLED ? 1 : 0);
    }

    private long count(Class<?> type) {
      return messages.stream().filter(type::isInstance).count();
    }

    private static BigDecimal kept(Order order) {
      return order.payments().stream()
          .map(payment ->
              switch (payment.outcome()) {
                case CAPTURED -> payment.amount().value();
                case REFUNDED -> payment.amount().value().negate();
                case FAILED -> ZERO;
              })
          .reduce(ZERO, BigDecimal::add);
    }
  }
}
