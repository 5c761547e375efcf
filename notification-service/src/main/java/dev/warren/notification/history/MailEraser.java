package dev.warren.notification.history;

import dev.warren.runtime.Eraser;
import dev.warren.runtime.database.Filter;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/**
 * Blanks the mails to an address, and those about its orders whichever address they went to. It
 * runs last, because the other erasers find their rows through these.
 */
@Component
@Order(Ordered.LOWEST_PRECEDENCE)
class MailEraser implements Eraser {
  private final Notifications notifications;

  MailEraser(Notifications notifications) {
    this.notifications = notifications;
  }

  @Override
  public Map<String, Integer> erase(Eraser.Customer customer) {
    String orders =
        customer.orderIds().stream().map(UUID::toString).collect(Collectors.joining(",", "{", "}"));
    return Map.of(
        "mails",
        notifications.blank(new Filter().and("lower(recipient) = lower(?)", customer.email()))
            + notifications.blank(new Filter().and("topic = any (?::uuid[])", orders)));
  }
}
