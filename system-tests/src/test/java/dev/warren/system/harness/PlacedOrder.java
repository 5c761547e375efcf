package dev.warren.system.harness;

import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Http;
import tools.jackson.databind.JsonNode;

/** An order, as a payment provider and a warehouse report on it. JSON has single quotes. */
public record PlacedOrder(Instance service, String id) {
  /** Places an order and waits for its stock decision. */
  public static PlacedOrder decided(Instance service, Object order) {
    return new PlacedOrder(service, service.decide(order).path("id").asString());
  }

  public JsonNode read() {
    return service.api().get("/api/v1/orders/" + id).expect(200).json();
  }

  public JsonNode timeline() {
    return service.api().get("/api/v1/orders/" + id + "/timeline").expect(200).json();
  }

  /**
   * Waits until that is the code of what blocks it, "" standing for nothing, and returns its
   * timeline.
   */
  public JsonNode awaitBlockedBy(String code) {
    return await()
        .until(this::timeline, found -> found.at("/blockedBy/code").asString("").equals(code));
  }

  /** Its status and its payment status. */
  public String standing() {
    JsonNode order = read();
    return order.path("status").asString() + " " + order.path("paymentStatus").asString();
  }

  public Http.Answer pay(String transactionId, String outcome, String amount) {
    return post(
        "payments",
        "{'transactionId': '%s', 'outcome': '%s', 'amount': '%s', 'currency': 'GBP'}"
            .formatted(transactionId, outcome, amount));
  }

  public Http.Answer ship(String shipmentId) {
    return post("shipments", "{'shipmentId': '%s'}".formatted(shipmentId));
  }

  public Http.Answer ship(String shipmentId, int line, int quantity) {
    return post(
        "shipments",
        "{'shipmentId': '%s', 'lines': [{'line': %d, 'quantity': %d}]}"
            .formatted(shipmentId, line, quantity));
  }

  public Http.Answer cancel() {
    return post("cancel", "");
  }

  public Http.Answer correct(String patch) {
    return service
        .api()
        .with("Content-Type", "application/merge-patch+json")
        .patch("/api/v1/orders/" + id, patch.replace('\'', '"'));
  }

  public Http.Answer post(String action, String body) {
    return service.api().post("/api/v1/orders/" + id + "/" + action, body.replace('\'', '"'));
  }
}
