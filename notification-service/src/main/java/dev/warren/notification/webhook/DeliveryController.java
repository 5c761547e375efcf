package dev.warren.notification.webhook;

import dev.warren.runtime.database.Filter;
import dev.warren.runtime.http.Page;
import dev.warren.runtime.http.PathIds;
import dev.warren.runtime.http.Problem;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Webhooks")
@RestController
@RequestMapping("/api/v1/admin/webhooks/{id}")
class DeliveryController {
  private final Webhooks webhooks;
  private final Deliveries deliveries;
  private final Dispatcher dispatcher;

  DeliveryController(Webhooks webhooks, Deliveries deliveries, Dispatcher dispatcher) {
    this.webhooks = webhooks;
    this.deliveries = deliveries;
    this.dispatcher = dispatcher;
  }

  @Operation(summary = "List a webhook's deliveries, newest first, with each attempt")
  @GetMapping("/deliveries")
  Page<Delivery> listDeliveries(
      @PathVariable String id,
      @RequestParam Delivery.@Nullable Status status,
      @RequestParam @Nullable UUID cursor,
      @RequestParam(defaultValue = Page.DEFAULT_LIMIT) @Min(1) @Max(Page.MAX_LIMIT) int limit) {
    var filter = new Filter().is("status", status).and("id < ?::uuid", cursor);
    return Page.of(
        deliveries.search(webhooks.read(PathIds.parse(id, "webhook")).id(), filter, limit + 1),
        limit,
        Delivery::id);
  }

  @Operation(summary = "Deliver one event again, under the same webhook-id")
  @PostMapping("/deliveries/{deliveryId}/redeliver")
  @ResponseStatus(HttpStatus.ACCEPTED)
  Redelivery redeliver(@PathVariable String id, @PathVariable String deliveryId) {
    if (!deliveries.redeliver(resumed(id), PathIds.parse(deliveryId, "delivery"))) {
      throw Problem.notFound("delivery");
    }
    dispatcher.wake();
    return new Redelivery(1);
  }

  @Operation(summary = "Deliver now all that has failed, whether or not it waits for a retry")
  @PostMapping("/redeliver-failed")
  @ResponseStatus(HttpStatus.ACCEPTED)
  Redelivery redeliverFailed(@PathVariable String id) {
    int queued = deliveries.redeliverFailed(resumed(id));
    dispatcher.wake();
    return new Redelivery(queued);
  }

  private UUID resumed(String id) {
    Webhook webhook = webhooks.read(PathIds.parse(id, "webhook"));
    if (!webhook.enabled()) {
      throw new Problem(HttpStatus.CONFLICT, "The webhook is disabled; enable it first");
    }
    webhooks.resume(webhook.id());
    return webhook.id();
  }

  record Redelivery(int queued) {}
}
