package dev.warren.notification.trail;

import dev.warren.messages.AnyEvent;
import dev.warren.notification.webhook.WebhookTrail;
import dev.warren.runtime.Trail;
import dev.warren.runtime.watch.QueueBlockers;
import io.swagger.v3.oas.annotations.Hidden;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@Hidden
@RestController
class TrailController {
  private final MailTrail mails;
  private final WebhookTrail webhooks;
  private final QueueBlockers queues;

  TrailController(MailTrail mails, WebhookTrail webhooks, QueueBlockers queues) {
    this.queues = queues;
    this.mails = mails;
    this.webhooks = webhooks;
  }

  @PostMapping(Trail.PATH + "{orderId}")
  Trail trail(@PathVariable UUID orderId, @RequestBody Trail.Owed owed) {
    Trail mailed = mails.of(orderId, owed);
    Trail posted = webhooks.of(orderId);
    return new Trail(
        Stream.concat(mailed.entries().stream(), posted.entries().stream()).toList(),
        Optional.ofNullable(mailed.blocker())
            .or(() -> Optional.ofNullable(posted.blocker()))
            .or(() -> queues.deadLetterOf(orderId, AnyEvent.class))
            .orElse(null));
  }
}
