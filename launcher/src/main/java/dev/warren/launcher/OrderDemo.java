package dev.warren.launcher;

import java.net.URI;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** Puts a few orders through a running Warren and tells what happened. */
final class OrderDemo {
  private static final String ORDERS = "/api/v1/orders";

  private final Http shop;
  private final Http checkout;
  private final Mailpit inbox;

  OrderDemo(URI orders, Mailpit inbox, String apiKey) {
    this.shop = new Http(orders).withKey(apiKey);
    this.checkout = shop.with("Prefer", "wait=20");
    this.inbox = inbox;
  }

  /** Throws unless every step goes as it should and each mail arrives once. */
  void run() {
    System.out.println();
    shop.put("/api/v1/stock", "[{\"sku\": \"LANTERN\", \"onHand\": 10}]").expect(200);
    System.out.println("The warehouse reports 10 lanterns.");

    Http once = checkout.with("Idempotency-Key", "demo-1001");
    String first =
        place(once, "Ada orders 6", order("1001", "Ada", 6, "invoice", false), "CONFIRMED");
    String again =
        place(
            once,
            "Her browser sends that again",
            order("1001", "Ada", 6, "invoice", false),
            "CONFIRMED");
    if (!again.equals(first)) {
      throw new LaunchException("The repeated request made a second order");
    }
    place(
        checkout,
        "Bo orders 5, and 4 are left",
        order("1002", "Bo", 5, "invoice", false),
        "REJECTED");
    String upfront =
        place(
            checkout,
            "Cy orders 4, to pay upfront",
            order("1003", "Cy", 4, "upfront", false),
            "AWAITING_PAYMENT");
    report(
        "Cy's card is charged",
        upfront + "/payments",
        """
        {"transactionId": "ch_1", "outcome": "captured", "amount": "10.20", "currency": "GBP"}\
        """);
    report(
        "The warehouse ships 3 of them",
        upfront + "/shipments",
        """
        {"shipmentId": "parcel-1", "lines": [{"line": 1, "quantity": 3}]}\
        """);
    report("The shop cancels the fourth", upfront + "/cancel", "");
    String held =
        place(
            checkout,
            "Di orders that one, on hold",
            order("1004", "Di", 1, "invoice", true),
            "HELD");
    String released = shop.post("/api/v1/order/process/" + held, "").expect(200).text();
    System.out.printf("%-32s%s%n", "The shop releases it", released);

    awaitMails(
        List.of(
            "ada@example.com: Order 1001 is confirmed",
            "bo@example.com: We cannot fill order 1002",
            "cy@example.com: Order 1003 is confirmed",
            "cy@example.com: Part of order 1003 has shipped",
            "cy@example.com: The rest of order 1003 is cancelled",
            "di@example.com: Order 1004 is confirmed"));
    JsonNode left = shop.get("/api/v1/stock?sku=LANTERN").expect(200).json().at("/items/0");
    System.out.printf(
        "%nLanterns: %s on hand, %s reserved, %s available.%n",
        left.path("onHand"), left.path("reserved"), left.path("available"));
  }

  private static String place(Http client, String story, String body, String expected) {
    JsonNode order = client.post(ORDERS, body).expect(202).json();
    String status = order.path("status").asString();
    String id = order.path("id").asString();
    System.out.printf(
        "%-32s%-18sGBP %s  order %s%n", story, status, order.path("total").asString(), id);
    if (!status.equals(expected)) {
      throw new LaunchException("That order should be " + expected);
    }
    return id;
  }

  private void report(String story, String path, String body) {
    JsonNode order = shop.post(ORDERS + "/" + path, body).expect(200).json();
    System.out.printf(
        "%-32s%-18s%s%n",
        story, order.path("status").asString(), order.path("paymentStatus").asString());
  }

  private void awaitMails(List<String> expected) {
    if (!inbox.awaitAndPrint("@example.com", expected.size()).equals(expected)) {
      throw new LaunchException("These should have arrived: " + expected);
    }
  }

  private static String order(
      String reference, String name, int quantity, String terms, boolean hold) {
    return """
    {"reference": "%s", "customer": {"email": "%s@example.com", "name": "%s"},
     "currency": "GBP", "paymentTerms": "%s", "hold": %s,
     "lines": [{"sku": "LANTERN", "name": "Heart lantern", "quantity": %d, "unitPrice": "2.55"}]}
    """
        .formatted(reference, name.toLowerCase(Locale.ROOT), name, terms, hold, quantity);
  }
}
