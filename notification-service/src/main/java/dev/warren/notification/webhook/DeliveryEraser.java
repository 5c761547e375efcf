package dev.warren.notification.webhook;

import static dev.warren.messages.order.Customer.ERASED;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.warren.messages.value.TextRule;
import dev.warren.notification.history.Notifications;
import dev.warren.runtime.Eraser;
import dev.warren.runtime.database.Columns;
import dev.warren.runtime.json.CloudEvent;
import dev.warren.runtime.json.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.springframework.core.annotation.Order;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Takes the person out of deliveries. The events stay, because the shop may still be owed them. */
@Component
@Order(0)
class DeliveryEraser implements Eraser {
  private final JdbcClient jdbc;
  private final Notifications notifications;

  DeliveryEraser(JdbcClient jdbc, Notifications notifications) {
    this.notifications = notifications;
    this.jdbc = jdbc;
  }

  /** What a delivery is found by: the id of its order, or else its address. */
  static String subjectOf(String event) {
    return CloudEvent.outlineOf(event.getBytes(UTF_8))
        .map(CloudEvent.Outline::data)
        .map(about -> about.orderId() != null ? about.orderId().toString() : about.email())
        .filter(subject -> subject.length() < 300 && TextRule.isStorable(subject))
        .map(subject -> subject.toLowerCase(Locale.ROOT))
        .orElse("");
  }

  static String anonymous(String event) {
    JsonNode document = Json.TOLERANT.readTree(event);
    if (document.path("data") instanceof ObjectNode data && data.has("email")) {
      data.put("email", ERASED.email());
    }
    if (document.at("/data/order") instanceof ObjectNode order) {
      order
          .remove(List.of("shippingAddress", "metadata"))
          .putObject("customer")
          .put("email", ERASED.email());
    }
    if (document.at("/data/shipment") instanceof ObjectNode shipment) {
      shipment.remove(List.of("trackingNumber", "trackingUrl"));
    }
    return Json.TOLERANT.writeValueAsString(document);
  }

  @Override
  public Map<String, Integer> erase(Eraser.Customer customer) {
    String address = customer.email().toLowerCase(Locale.ROOT);
    // An order whose address was corrected has this one only in its earlier events.
    List<Key> keys =
        jdbc.sql(
                """
                select webhook_id, id from webhook_delivery where about = any (?::text[] || ?::text)
                union
                select webhook_id, id from webhook_delivery
                where about = any (?::text[]) and strpos(lower(body), ?) > 0
                """)
            .param(Columns.of(customer.orderIds()))
            .param(address)
            .param(Columns.of(notifications.ordersMailedTo(address)))
            .param("\"email\":\"" + address + "\"")
            .query(Key.class)
            .list();
    for (Key key : keys) {
      jdbc.sql("select body from webhook_delivery where webhook_id = ? and id = ?")
          .params(key.webhookId(), key.id())
          .query(String.class)
          .optional()
          // An endpoint's answer may quote what it was sent.
          .ifPresent(body ->
              jdbc.sql(
                      "update webhook_delivery set body = ?, attempts = '[]', about = nullif(about, ?) where webhook_id = ? and id = ?")
                  .params(anonymous(body), address, key.webhookId(), key.id())
                  .update());
    }
    return Map.of("webhookDeliveries", keys.size());
  }

  record Key(UUID webhookId, UUID id) {}
}
