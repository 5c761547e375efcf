package dev.warren.system.harness;

import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Orders for tests. Each test uses addresses and SKUs of its own. */
public final class Samples {
  private Samples() {}

  public static String unique() {
    return UUID.randomUUID().toString().substring(0, 13);
  }

  public static String address() {
    return unique() + "@example.com";
  }

  public static ObjectNode order(String email) {
    return order(email, "UNTRACKED", 6);
  }

  public static ObjectNode order(String email, String sku, int quantity) {
    return json(
        """
        {'customer': {'email': '%s', 'name': 'Ada'}, 'currency': 'GBP', 'paymentTerms': 'invoice',
         'lines': [{'sku': '%s', 'name': 'Heart lantern', 'quantity': %d, 'unitPrice': '2.55'}]}
        """
            .formatted(email, sku, quantity));
  }

  /** The data of an event about an order. */
  public static ObjectNode event(UUID orderId, String email) {
    return json("{'version': 2}")
        .put("orderId", orderId.toString())
        .set("order", order(email).put("total", "15.30"));
  }

  /** The message that confirms a new order. */
  public static String confirmation(String email) {
    return Queues.message("order.confirmed", unique(), event(UUID.randomUUID(), email));
  }

  /** An object from JSON that is written with single quotes. */
  public static ObjectNode json(String text) {
    return (ObjectNode) JsonMapper.shared().readTree(text.replace('\'', '"'));
  }

  /** Runs that many tasks, each on its own thread, released at the same moment. */
  public static <T> List<T> race(int count, IntFunction<T> task) {
    var start = new java.util.concurrent.Phaser(count);
    List<CompletableFuture<T>> running =
        IntStream.range(0, count)
            .mapToObj(number ->
                CompletableFuture.supplyAsync(
                    () -> {
                      start.arriveAndAwaitAdvance();
                      return task.apply(number);
                    },
                    work -> new Thread(work).start()))
            .toList();
    return running.stream().map(CompletableFuture::join).toList();
  }
}
