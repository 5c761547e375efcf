package dev.warren.messages;

import dev.warren.messages.notification.NotificationFailed;
import dev.warren.messages.order.OrderAwaitingPayment;
import dev.warren.messages.order.OrderCancelled;
import dev.warren.messages.order.OrderConfirmed;
import dev.warren.messages.order.OrderCorrected;
import dev.warren.messages.order.OrderPaid;
import dev.warren.messages.order.OrderPlaced;
import dev.warren.messages.order.OrderRefundDue;
import dev.warren.messages.order.OrderRefunded;
import dev.warren.messages.order.OrderRejected;
import dev.warren.messages.order.OrderShipped;
import dev.warren.messages.password.AccountCreated;
import dev.warren.messages.password.PasswordChanged;
import dev.warren.messages.password.PasswordUnconfirmed;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every type of event that Warren publishes. */
public final class Events {
  public static final List<String> TYPES =
      Stream.of(
              OrderPlaced.class,
              OrderAwaitingPayment.class,
              OrderConfirmed.class,
              OrderRejected.class,
              OrderPaid.class,
              OrderShipped.class,
              OrderCancelled.class,
              OrderRefundDue.class,
              OrderRefunded.class,
              OrderCorrected.class,
              AccountCreated.class,
              PasswordChanged.class,
              PasswordUnconfirmed.class,
              NotificationFailed.class)
          .map(type -> Route.of(type).key())
          .toList();

  private Events() {}

  /**
   * The types that a topic pattern matches: {@code *} stands for one word, {@code #} for any
   * number.
   */
  public static List<String> matching(String pattern) {
    List<String> words = List.of(pattern.split("\\.", -1));
    return TYPES.stream().filter(type -> matches(words, List.of(type.split("\\.", -1)))).toList();
  }

  private static boolean matches(List<String> pattern, List<String> type) {
    if (pattern.isEmpty()) {
      return type.isEmpty();
    }
    String word = pattern.getFirst();
    List<String> rest = pattern.subList(1, pattern.size());
    if (word.equals("#")) {
      return IntStream.rangeClosed(0, type.size())
          .anyMatch(taken -> matches(rest, type.subList(taken, type.size())));
    }
    return !type.isEmpty()
        && (word.equals("*") || word.equals(type.getFirst()))
        && matches(rest, type.subList(1, type.size()));
  }
}
