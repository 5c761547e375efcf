package dev.warren.messages;

import dev.warren.messages.notification.SendMail;
import dev.warren.messages.notification.SendSummary;
import dev.warren.messages.order.NewOrder;
import dev.warren.messages.order.OrderCancelled;
import dev.warren.messages.order.OrderConfirmed;
import dev.warren.messages.order.OrderRejected;
import dev.warren.messages.order.OrderShipped;
import dev.warren.messages.order.ProcessOrder;
import dev.warren.messages.password.AccountCreated;
import dev.warren.messages.password.ForgotPassword;
import dev.warren.messages.password.PasswordChanged;
import dev.warren.messages.password.PasswordUnconfirmed;
import dev.warren.messages.password.SendResetLink;
import java.util.List;

/** A durable queue, {@code <service>.<name>}, that receives one type of message. */
public record Subscription(String service, String name, Class<?> type) {

  /**
   * All of Warren's queues. Every service declares every one of them before it publishes, so a
   * message waits even for a consumer that has never run.
   */
  public static final List<Subscription> ALL =
      List.of(
          new Subscription("order-service", "place", NewOrder.class),
          new Subscription("order-service", "process", ProcessOrder.class),
          new Subscription("notification-service", "order-confirmed", OrderConfirmed.class),
          new Subscription("notification-service", "order-rejected", OrderRejected.class),
          new Subscription("notification-service", "order-shipped", OrderShipped.class),
          new Subscription("notification-service", "order-cancelled", OrderCancelled.class),
          new Subscription("notification-service", "send", SendMail.class),
          new Subscription("notification-service", "summary", SendSummary.class),
          new Subscription("notification-service", "webhooks", AnyEvent.class),
          new Subscription("notification-service", "reset-link", SendResetLink.class),
          new Subscription("notification-service", "account-created", AccountCreated.class),
          new Subscription("notification-service", "password-changed", PasswordChanged.class),
          new Subscription(
              "notification-service", "password-unconfirmed", PasswordUnconfirmed.class),
          new Subscription("password-service", "forgot", ForgotPassword.class));

  /** The first of Warren's queues that receives that type. */
  public static Subscription to(Class<?> type) {
    for (Subscription each : ALL) {
      if (each.type() == type) {
        return each;
      }
    }
    throw new IllegalArgumentException("No queue receives " + type.getSimpleName());
  }

  public String queue() {
    return service + "." + name;
  }

  public boolean takesBundles() {
    Command command = type.getAnnotation(Command.class);
    return command != null && command.bundled();
  }

  /** A heartbeat's key is its queue, because each service must get only its own. */
  public Route route() {
    return type == Heartbeat.class ? new Route(Route.COMMANDS, queue()) : Route.of(type);
  }
}
