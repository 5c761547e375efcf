package dev.warren.launcher.drill;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What has reached the customers and the shop, by who it is about and its kind. */
final class Arrivals {
  private static final Pattern ORDER = Pattern.compile("o(\\d+)@.*");
  private static final int EVENTS_KEPT = 50;

  final Channel mails = new Channel();
  final Channel webhooks = new Channel();

  private final Deque<String> lastEvents = new ArrayDeque<>();

  void mail(String to, String subject, String messageId) {
    String kind =
        subject.contains("cannot fill")
            ? "rejected"
            : subject.startsWith("Order")
                ? subject.substring(subject.lastIndexOf(' ') + 1)
                : subject.split(" ", 2)[0];
    mails.note(to, kind, messageId);
  }

  void webhook(String body) {
    JsonNode event = JsonMapper.shared().readTree(body);
    webhooks.note(
        event.at("/data/order/customer/email").asString(),
        event.path("type").asString().replace("order.", ""),
        event.path("id").asString());
    synchronized (lastEvents) {
      lastEvents.addLast(body);
      if (lastEvents.size() > EVENTS_KEPT) {
        lastEvents.removeFirst();
      }
    }
  }

  List<String> lastEvents() {
    synchronized (lastEvents) {
      return List.copyOf(lastEvents);
    }
  }

  /** Mail or webhooks. What comes again under its first id is a repeat; under another, a double. */
  static final class Channel {
    private final Map<String, Set<String>> ids = new HashMap<>();
    private long count;
    private long repeats;
    private int highestOrder = -1;

    synchronized void note(String address, String kind, String id) {
      count++;
      repeats += ids.computeIfAbsent(address + " " + kind, key -> new HashSet<>(2)).add(id) ? 0 : 1;
      Matcher order = ORDER.matcher(address);
      highestOrder =
          order.matches() ? Math.max(highestOrder, Integer.parseInt(order.group(1))) : highestOrder;
    }

    synchronized int distinct(String address, String kind) {
      return ids.getOrDefault(address + " " + kind, Set.of()).size();
    }

    synchronized long count() {
      return count;
    }

    synchronized long repeats() {
      return repeats;
    }

    synchronized void forgetHighestOrder() {
      highestOrder = -1;
    }

    synchronized int highestOrder() {
      return highestOrder;
    }
  }
}
