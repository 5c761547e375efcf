package dev.warren.launcher.drill;

import java.util.SplittableRandom;

/**
 * What the shop does with one order. It follows from the seed and the order's number alone.
 *
 * @param sku one of a few that sell out, or else one that is always in stock
 */
record Plan(int number, String sku, int quantity, boolean upfront, boolean cancelled) {
  static final int SCARCE_SKUS = 20;
  static final String PLENTY = "PLENTY";

  static Plan of(long seed, int number) {
    var random = new SplittableRandom(seed * 1_000_003 + number);
    int kind = random.nextInt(10);
    return new Plan(
        number,
        random.nextInt(4) == 0 ? scarce(random.nextInt(SCARCE_SKUS)) : PLENTY,
        1 + random.nextInt(3),
        kind < 2,
        kind == 2);
  }

  static String scarce(int index) {
    return "SCARCE-" + index;
  }

  String email() {
    return "o" + number + "@drill.example";
  }

  String order() {
    return """
    {"reference": "%d", "customer": {"email": "%s"}, "currency": "EUR", "paymentTerms": "%s",
     "lines": [{"sku": "%s", "quantity": %d, "unitPrice": 1}]}
    """
        .formatted(number, email(), upfront ? "upfront" : "invoice", sku, quantity);
  }

  String payment() {
    return """
    {"transactionId": "t%d", "outcome": "captured", "amount": %d, "currency": "EUR"}
    """
        .formatted(number, quantity);
  }
}
