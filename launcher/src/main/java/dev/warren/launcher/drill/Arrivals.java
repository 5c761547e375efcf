package dev.warren.launcher.drill;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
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

  final AtomicInteger resetMails = new AtomicInteger();
  private final Deque<String> lastEvents = new ArrayDeque<>();

  void mail(String to, String subject, String messageId) {
    String kind =
        subject.contains("cannot fill")
            ? "rejected"
            : subject.startsWith("Order")
                ? subject.substring(subject.lastIndexOf(' ') + 1)
                : subject.startsWith("Reset") ? "reset" : "other";
    resetMails.addAndGet(kind.equals("reset") ? 1 : 0);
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
    private final Map<String, Map<String, Long>> ids = new HashMap<>();
    private final List<Long> repeated = new ArrayList<>();
    private final BitSet orders = new BitSet();
    private long count;

    private int highestOrder = -1;

    synchronized void note(String address, String kind, String id) {
      count++;
      Long earlier =
          ids.computeIfAbsent(address + " " + kind, _ -> new HashMap<>(2))
              .put(id, System.nanoTime());
      if (earlier != null) {
        repeated.add(earlier);
      }
      Matcher order = ORDER.matcher(address);
      if (order.matches()) {
        int number = Integer.parseInt(order.group(1));
        orders.set(number);
        highestOrder = Math.max(highestOrder, number);
      }
    }

    /** Whether something has come for each order from the first up to the second. */
    synchronized boolean hasAll(int from, int until) {
      return orders.nextClearBit(from) >= until;
    }

    synchronized int distinct(String address, String kind) {
      return ids.getOrDefault(address + " " + kind, Map.of()).size();
    }

    synchronized long count() {
      return count;
    }

    /** For each repeat, when the copy before it came, by {@link System#nanoTime}. */
    synchronized List<Long> repeats() {
      return List.copyOf(repeated);
    }

    /** Each address and kind that anything came for. */
    synchronized Set<String> keys() {
      return new HashSet<>(ids.keySet());
    }

    synchronized void forgetHighestOrder() {
      highestOrder = -1;
    }

    synchronized int highestOrder() {
      return highestOrder;
    }
  }
}
