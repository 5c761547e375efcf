package dev.warren.notification.webhook;

import static java.util.Objects.requireNonNullElse;

import dev.warren.runtime.Blocker;
import dev.warren.runtime.Trail;
import dev.warren.runtime.peer.Peers;
import java.net.URI;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/**
 * The webhooks' part of an order's timeline. It names only hosts, since a URL may hold a secret.
 */
@Component
public class WebhookTrail {
  private static final int MAX_DELIVERIES = 200;

  private final Webhooks webhooks;
  private final Deliveries deliveries;

  WebhookTrail(Webhooks webhooks, Deliveries deliveries) {
    this.webhooks = webhooks;
    this.deliveries = deliveries;
  }

  public Trail of(UUID orderId) {
    var entries = new ArrayList<Trail.Entry>();
    var blockers = new ArrayList<Blocker>();
    for (Webhook webhook : webhooks.all()) {
      String host = URI.create(webhook.url()).getRawAuthority();
      for (Delivery delivery : deliveries.about(orderId, webhook.id(), MAX_DELIVERIES)) {
        String name = "Webhook " + delivery.type() + " to " + host;
        delivery
            .attempts()
            .forEach(call ->
                entries.add(
                    new Trail.Entry(
                        call.at(),
                        Peers.NOTIFICATIONS,
                        name
                            + (call.succeeded() ? " delivered: " : " failed: ")
                            + answerOf(call))));
        blockerOf(webhook, delivery, name).ifPresent(blockers::add);
      }
    }
    return new Trail(entries, blockers.stream().findFirst().orElse(null));
  }

  private static Optional<Blocker> blockerOf(Webhook webhook, Delivery delivery, String name) {
    List<Delivery.Call> calls = delivery.attempts();
    String last = calls.isEmpty() ? "" : ": " + answerOf(calls.getLast());
    if (delivery.status() == Delivery.Status.DELIVERED) {
      return Optional.empty();
    }
    if (!webhook.enabled()) {
      return Optional.of(
          new Blocker(
              Blocker.Code.WEBHOOK_FAILED,
              name + " is not delivered, and the webhook is disabled" + last,
              "Enable the webhook and redeliver, or delete it"));
    }
    if (delivery.status() == Delivery.Status.FAILED) {
      return Optional.of(
          new Blocker(
              Blocker.Code.WEBHOOK_FAILED,
              name + " was given up on" + last,
              "Mend the endpoint, then redeliver"));
    }
    Instant next =
        requireNonNullElse(
            webhook.pausedUntil(),
            requireNonNullElse(delivery.nextAttemptAt(), delivery.createdAt()));
    return calls.isEmpty() && webhook.pausedUntil() == null
        ? Optional.empty()
        : Optional.of(
            new Blocker(
                Blocker.Code.WEBHOOK_RETRYING,
                name + " is tried again at " + next.truncatedTo(ChronoUnit.SECONDS) + last,
                "Mend the endpoint; then wait, or redeliver",
                next));
  }

  private static String answerOf(Delivery.Call call) {
    return call.status() == null ? call.reply() : "HTTP " + call.status();
  }
}
