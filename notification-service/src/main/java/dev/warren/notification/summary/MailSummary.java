package dev.warren.notification.summary;

import dev.warren.messages.notification.SendSummary;
import dev.warren.notification.compose.Draft;
import dev.warren.notification.compose.Mailbox;
import dev.warren.notification.history.Notifications;
import dev.warren.notification.sending.Mail;
import dev.warren.notification.sending.MailHandler;
import dev.warren.notification.sending.Mailer;
import dev.warren.notification.sending.Topic;
import dev.warren.notification.smtp.MailServer;
import dev.warren.notification.webhook.Deliveries;
import dev.warren.runtime.DeadLetters;
import dev.warren.runtime.Envelope;
import java.util.LinkedHashMap;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Adds the figures on mail, webhooks and dead letters to those on orders, and mails them. */
@Component
class MailSummary extends MailHandler<SendSummary> {
  private final Notifications notifications;
  private final Deliveries deliveries;
  private final DeadLetters deadLetters;

  MailSummary(
      Mailer mailer,
      MailServer server,
      Notifications notifications,
      Deliveries deliveries,
      DeadLetters deadLetters) {
    super(mailer, server);
    this.notifications = notifications;
    this.deliveries = deliveries;
    this.deadLetters = deadLetters;
  }

  @Override
  protected Mail mailFor(Envelope<SendSummary> message) {
    SendSummary summary = message.data();
    var attention = new LinkedHashMap<String, Long>();
    attention.put("undecided", summary.undecided());
    attention.put("refundsDue", summary.refundsDue());
    attention.put("shortSkus", summary.shortSkus());
    attention.put("deadLetters", deadLetters.countInAllServices());
    Deliveries.Trouble webhooks = deliveries.trouble();
    attention.put("disabledWebhooks", webhooks.disabled());
    attention.put("retryingDeliveries", webhooks.retrying());
    attention.put("failedDeliveries", webhooks.failed());
    attention.values().removeIf(count -> count == 0);
    Map<String, Object> variables =
        Map.of(
            "from",
            summary.from().toString(),
            "until",
            summary.until().toString(),
            "orders",
            summary.placed(),
            "sales",
            summary.sales(),
            "mails",
            notifications.countByStatus(summary.from(), summary.until()),
            "attention",
            attention);
    return new Mail(
        message,
        Topic.of(summary.summaryId()),
        new Draft(Mailbox.fromMessage("to", summary.to(), null), "daily-summary", variables));
  }
}
