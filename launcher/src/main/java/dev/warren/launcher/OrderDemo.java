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
    String first = place(once, "Ada orders 6", order("1001", "Ada", 6, false), "CONFIRMED");
    String again =
        place(once, "Her browser sends that again", order("1001", "Ada", 6, false), "CONFIRMED");
    if (!again.equals(first)) {
      throw new LaunchException("The repeated request made a second order");
    }
    place(checkout, "Bo orders 5, and 4 are left", order("1002", "Bo", 5, false), "REJECTED");
    String held = place(checkout, "Cy orders 4, on hold", order("1003", "Cy", 4, true), "HELD");
    String released = shop.post("/api/v1/order/process/" + held, "").expect(200).text();
    System.out.printf("%-32s%s%n", "The shop releases it", released);

    awaitMails(
        List.of(
            "ada@example.com: Order 1001 is confirmed",
            "bo@example.com: We cannot fill order 1002",
            "cy@example.com: Order 1003 is confirmed"));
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
        "%-32s%-11sGBP %s  order %s%n", story, status, order.path("total").asString(), id);
    if (!status.equals(expected)) {
      throw new LaunchException("That order should be " + expected);
    }
    return id;
  }

  private void awaitMails(List<String> expected) {
    if (!inbox.awaitAndPrint("@example.com", expected.size()).equals(expected)) {
      throw new LaunchException("These should have arrived: " + expected);
    }
  }

  private static String order(String reference, String name, int quantity, boolean hold) {
    return """
        {"reference": "%s", "customer": {"email": "%s@example.com", "name": "%s"},
         "currency": "GBP", "paymentTerms": "invoice", "hold": %s,
         "lines": [{"sku": "LANTERN", "name": "Heart lantern", "quantity": %d, "unitPrice": "2.55"}]}
        """
        .formatted(reference, name.toLowerCase(Locale.ROOT), name, hold, quantity);
  }
}
