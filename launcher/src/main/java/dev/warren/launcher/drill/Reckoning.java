package dev.warren.launcher.drill;

import static java.util.Objects.requireNonNull;

import dev.warren.launcher.Service;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Holds what the clients were told against what Warren has stored, mailed and posted. */
final class Reckoning {
  private final Tally orders = new Tally("orders");
  private final Tally payments = new Tally("payments");
  private final Tally cancellations = new Tally("cancellations");
  private final Tally stock = new Tally("stock");
  private final Tally mails = new Tally("order mails");
  private final Tally resets = new Tally("reset mails");
  private final Tally webhooks = new Tally("webhooks");
  private final Tally deadLetters = new Tally("dead letters");
  private final List<String> leftOver = new ArrayList<>();
  private final Map<String, Long> reserved = new HashMap<>();
  private final Map<String, Integer> smallestRejected = new HashMap<>();
  private final Map<String, Long> cancelledOf = new HashMap<>();
  private final Map<Tally, Set<String>> unclaimed;
  private final Stage stage;
  private final Load load;

  Reckoning(Stage stage, Load load, long seed, int unreadable) {
    this.stage = stage;
    this.load = load;
    unclaimed =
        Map.of(mails, stage.arrivals.mails.keys(), webhooks, stage.arrivals.webhooks.keys());
    var stored = new HashMap<Integer, Integer>();
    forEach(
        Service.ORDER,
        "/api/v1/orders",
        order -> {
          Plan plan = Plan.of(seed, order.path("reference").asInt());
          stored.merge(plan.number(), 1, Integer::sum);
          if (order.path("id").asString().equals(load.accepted.get(plan.number()))) {
            judge(plan, order);
          } else {
            orders.expect("order " + plan.number() + " under an id that nobody was told", 1, 0, 0);
          }
        });
    orders.count(load.ordersAttempted.get(), load.accepted.size());
    load.accepted
        .keySet()
        .forEach(number -> orders.expect("order " + number, stored.getOrDefault(number, 0), 1, 1));
    load.surprises.forEach(surprise -> orders.expect(surprise, 1, 0, 0));
    judgeStock();
    judgeResets();
    judgeDeadLetters(unreadable);
    findLeftOver();
    unclaimed.forEach((tally, keys) -> keys.forEach(key -> tally.expect(key, 1, 0, 0)));
  }

  List<Tally> tallies() {
    return List.of(orders, payments, cancellations, stock, mails, resets, webhooks, deadLetters);
  }

  List<String> breaches() {
    return Stream.concat(
            tallies().stream().flatMap(tally -> tally.breaches().stream()), leftOver.stream())
        .toList();
  }

  /** False if waiting could still mend something. */
  boolean isSettled() {
    return leftOver.isEmpty() && tallies().stream().noneMatch(Tally::hasLoss);
  }

  private void judge(Plan plan, JsonNode order) {
    String name = "order " + plan.number();
    String status = order.path("status").asString();
    int paid = plan.upfront() ? 1 : 0;
    int cancelled = plan.cancelled() ? 1 : 0;
    int confirmed = status.equals("CONFIRMED") ? 1 : 0;
    int rejected = status.equals("REJECTED") ? 1 : 0;
    payments.count(2L * paid, paid);
    payments.expect(name, order.path("payments").size(), paid, paid);
    cancellations.count(cancelled, cancelled);
    cancellations.expect(name, status.equals("CANCELLED") ? 1 : 0, cancelled, cancelled);
    orders.expect(
        "the decision on " + name + ", which is " + status,
        confirmed + rejected,
        1 - cancelled,
        1 - cancelled);
    // Each step raises the version by one. A cancellation may have come before the decision.
    int decisions = order.path("version").asInt() - 1 - paid - cancelled;
    orders.expect("decisions on " + name, decisions, 1 - cancelled, 1);
    reserved.merge(plan.sku(), (long) confirmed * plan.quantity(), Long::sum);

    cancelledOf.merge(plan.sku(), (long) cancelled * plan.quantity(), Long::sum);
    if (rejected > 0) {
      smallestRejected.merge(plan.sku(), plan.quantity(), Math::min);
    }
    if (plan
        .cancelled()) { // A confirmation that is over a minute late is dropped once its order is
      // cancelled.
      arrived(
          mails,
          stage.arrivals.mails,
          plan,
          List.of("confirmed", "rejected"),
          0,
          Math.min(decisions, 1));
      arrived(
          webhooks,
          stage.arrivals.webhooks,
          plan,
          List.of("confirmed", "rejected"),
          Math.min(decisions, 1),
          Math.min(decisions, 1));
    }
    for (var kind :
        (plan.cancelled()
                ? Map.of("cancelled", 1)
                : Map.of("confirmed", confirmed, "rejected", rejected, "cancelled", 0))
            .entrySet()) {
      arrived(
          mails,
          stage.arrivals.mails,
          plan,
          List.of(kind.getKey()),
          kind.getValue(),
          kind.getValue());
      arrived(
          webhooks,
          stage.arrivals.webhooks,
          plan,
          List.of(kind.getKey()),
          kind.getValue(),
          kind.getValue());
    }
    // A payment that came before the rejection did cover the order.
    arrived(webhooks, stage.arrivals.webhooks, plan, List.of("paid"), paid * confirmed, paid);
  }

  private void arrived(
      Tally tally, Arrivals.Channel channel, Plan plan, List<String> kinds, int least, int most) {
    int found = kinds.stream().mapToInt(kind -> channel.distinct(plan.email(), kind)).sum();
    kinds.forEach(kind -> claim(tally, plan.email(), kind));
    tally.count(Math.max(least, Math.min(found, most)), found);
    tally.expect(kinds + " for order " + plan.number(), found, least, most);
  }

  private void claim(Tally tally, String address, String kind) {
    requireNonNull(unclaimed.get(tally)).remove(address + " " + kind);
  }

  /** Against the counts that the drill has set, not those that Warren shows. */
  private void judgeStock() {
    var items = new HashMap<String, JsonNode>();
    forEach(Service.ORDER, "/api/v1/stock", item -> items.put(item.path("sku").asString(), item));
    for (int index = 0; index < Plan.SCARCE_SKUS; index++) {
      String sku = Plan.scarce(index);
      JsonNode item = items.getOrDefault(sku, MissingNode.getInstance());
      long onHand = load.onHandOf(index);
      long sold = reserved.getOrDefault(sku, 0L);
      stock.count(onHand, sold);
      stock.expect("on hand of " + sku, item.path("onHand").asLong(-1), onHand, onHand);
      stock.expect("reserved of " + sku, item.path("reserved").asLong(-1), sold, sold);
      stock.expect("oversold of " + sku, Math.max(0, sold - onHand), 0, 0);
      // Only what cancelled orders held for a while can excuse a rejection that would fit now.
      long neverWanted = onHand - sold - cancelledOf.getOrDefault(sku, 0L);
      stock.expect(
          "rejections of " + sku + " in stock",
          neverWanted >= smallestRejected.getOrDefault(sku, Integer.MAX_VALUE) ? 1 : 0,
          0,
          0);
    }
    stock.expect(
        "rejections of " + Plan.PLENTY, smallestRejected.containsKey(Plan.PLENTY) ? 1 : 0, 0, 0);
  }

  /** A request for a link has no key, so one whose answer was lost may have been taken too. */
  private void judgeResets() {
    for (int account = 0; account < Load.ACCOUNTS; account++) {
      String address = Load.accountOf(account);
      Stream.of("reset", "other").forEach(kind -> claim(mails, address, kind));
      resets.expect(
          "the welcome to " + address, stage.arrivals.mails.distinct(address, "other"), 1, 1);
      resets.count(load.resetsAttempted.get(account), load.resetsAccepted.get(account));
      resets.expect(
          "account " + account,
          stage.arrivals.mails.distinct(address, "reset"),
          load.resetsAccepted.get(account),
          load.resetsAttempted.get(account));
    }
  }

  /** A crash between moving a message and acknowledging it leaves two dead copies. */
  private void judgeDeadLetters(int unreadable) {
    var causes = new ArrayList<String>();
    for (Service service : Service.values()) {
      forEach(
          service,
          "/api/v1/admin/dead-letters",
          letter -> causes.add(letter.path("cause").asString()));
    }
    long garbled = causes.stream().filter(cause -> cause.startsWith("Unreadable")).count();
    deadLetters.count(unreadable, garbled);
    deadLetters.expect("unreadable messages", garbled, unreadable, 2L * unreadable);
    causes.stream()
        .filter(cause -> !cause.startsWith("Unreadable"))
        .forEach(cause -> deadLetters.expect("a healthy message, for " + cause, 1, 0, 0));
  }

  /** The count includes what consumers hold and have not acknowledged. */
  private void findLeftOver() {
    for (JsonNode queue : stage.management().get("/api/queues/%2F").expect(200).json()) {
      String name = queue.path("name").asString();
      long messages = queue.path("messages").asLong(0);
      if (messages > 0
          && queue.path("durable").asBoolean()
          && !name.matches(".*\\.(dlq|heartbeat)")) {
        leftOver.add(messages + " messages stay in " + name);
      }
    }
  }

  private void forEach(Service service, String list, Consumer<JsonNode> visitor) {
    for (String cursor = ""; cursor != null; ) {
      JsonNode page = stage.api(service).get(list + "?limit=1000" + cursor).expect(200).json();
      page.path("items").forEach(visitor);
      cursor = page.path("next").isNull() ? null : "&cursor=" + page.path("next").asString();
    }
  }
}
