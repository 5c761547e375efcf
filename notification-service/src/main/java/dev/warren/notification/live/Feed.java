package dev.warren.notification.live;

import static java.util.Objects.requireNonNullElse;

import dev.warren.messages.Activity;
import dev.warren.messages.Vitals;
import dev.warren.messages.order.OrderNews;
import dev.warren.runtime.Dependency;
import dev.warren.runtime.LiveListener;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.messaging.simp.SimpMessageSendingOperations;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Makes one pulse a second of all reports, and passes an order's news to those who follow it. */
@Component
class Feed implements LiveListener {
  private static final int PULSES_KEPT = 120;
  private static final int ORDERS_IN_A_PULSE = 20;
  private static final int MAX_INSTANCES = 100;
  private static final Duration SILENCE = Duration.ofSeconds(5);

  private final Deque<Pulse> history = new ArrayDeque<>();
  private final Map<String, Heard> instances = new TreeMap<>();
  private final Map<String, Long> handled = new TreeMap<>();
  private final Deque<OrderNews> orders = new ArrayDeque<>();
  private final SimpMessageSendingOperations topics;
  private final Clients clients;
  private final Dependency broker;
  private final Clock clock;
  private int changedOrders;

  Feed(
      SimpMessageSendingOperations topics,
      Clients clients,
      @Qualifier("brokerDependency") Dependency broker,
      Clock clock) {
    this.topics = topics;
    this.clients = clients;
    this.broker = broker;
    this.clock = clock;
  }

  @Override
  public void hear(Activity report) {
    List<OrderNews> news = requireNonNullElse(report.orders(), List.of());
    gather(report, news);
    Set<UUID> watched = news.isEmpty() ? Set.of() : clients.watched();
    news.stream()
        .filter(each -> watched.contains(each.orderId()))
        .forEach(each -> topics.convertAndSend("/topic/orders/" + each.orderId(), each));
  }

  /** Oldest first. */
  synchronized List<Pulse> history() {
    return List.copyOf(history);
  }

  @Scheduled(fixedRateString = "1s")
  void beat() {
    topics.convertAndSend("/topic/activity", nextPulse());
  }

  private synchronized void gather(Activity report, List<OrderNews> news) {
    report.handled().forEach((type, count) -> handled.merge(type, count, Long::sum));
    changedOrders += news.size();
    for (OrderNews each : news.subList(Math.max(0, news.size() - ORDERS_IN_A_PULSE), news.size())) {
      // An order takes one place, however often it has changed.
      orders.removeIf(
          known -> known.orderId().equals(each.orderId()) && known.version() <= each.version());
      orders.addLast(each);
    }
    while (orders.size() > ORDERS_IN_A_PULSE) {
      orders.removeFirst();
    }
    Vitals vitals = report.vitals();
    if (vitals != null) {
      instances.put(
          report.service() + " " + vitals.instance(),
          new Heard(new Pulse.Reporter(report.service(), vitals), clock.instant()));
    }
  }

  private synchronized Pulse nextPulse() {
    Instant now = clock.instant();
    instances.values().removeIf(heard -> heard.at().plus(SILENCE).isBefore(now));
    var pulse =
        new Pulse(
            now,
            new TreeMap<>(handled),
            changedOrders,
            List.copyOf(orders),
            instances.values().stream().limit(MAX_INSTANCES).map(Heard::reporter).toList(),
            broker.outage().orElse(null));
    handled.clear();
    orders.clear();
    changedOrders = 0;
    history.addLast(pulse);
    if (history.size() > PULSES_KEPT) {
      history.removeFirst();
    }
    return pulse;
  }

  private record Heard(Pulse.Reporter reporter, Instant at) {}
}
