package dev.warren.runtime.watch;

import dev.warren.messages.Activity;
import dev.warren.messages.Route;
import dev.warren.messages.Vitals;
import dev.warren.messages.order.OrderNews;
import dev.warren.runtime.Correlation;
import dev.warren.runtime.Dependency;
import dev.warren.runtime.LiveNews;
import dev.warren.runtime.ServiceName;
import dev.warren.runtime.broker.Broker;
import dev.warren.runtime.broker.ConfirmingPublisher;
import dev.warren.runtime.broker.Outgoing;
import dev.warren.runtime.json.CloudEvent;
import dev.warren.runtime.outbox.OutboxWatch;
import dev.warren.runtime.work.BackgroundLoop;
import dev.warren.runtime.work.Phase;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/** Reports this instance on the fanout exchange twice a second, however much it does. */
final class ActivityFeed extends BackgroundLoop {
  private final String instance = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
  private final ConfirmingPublisher publisher;
  private final LiveNews news;
  private final Sources sources;
  private final ServiceName service;
  private final Clock clock;

  ActivityFeed(Broker broker, LiveNews news, Sources sources, ServiceName service, Clock clock) {
    super("activity-feed", Phase.PUBLISHING, Duration.ofMillis(500));
    this.publisher = broker.newPublisher();
    this.news = news;
    this.sources = sources;
    this.service = service;
    this.clock = clock;
  }

  @Override
  protected void step() throws IOException {
    var correlation = Correlation.current();
    List<OrderNews> orders = news.takeOrders();
    var event =
        CloudEvent.of(
            new Activity(service.value(), news.takeHandled(), vitals(), orders),
            service,
            clock.instant().toString(),
            correlation);
    try {
      publisher.publish(
          List.of(
              Outgoing.cloudEvent(
                  Route.of(Activity.class), event.id(), correlation.id(), event.toBytes())));
    } catch (IOException | RuntimeException e) {
      // Those who follow an order stay connected through a broker outage, and ask for no snapshot.
      orders.forEach(news::tell);
      throw e;
    }
  }

  private Vitals vitals() {
    ThreadPoolTaskExecutor pool = sources.executor();
    var outages = new TreeMap<String, String>();
    sources
        .dependencies()
        .forEach(each -> each.outage().ifPresent(cause -> outages.put(each.name(), cause)));
    return new Vitals(
        instance,
        pool.getCorePoolSize(),
        pool.getMaxPoolSize(),
        pool.getPoolSize(),
        pool.getActiveCount(),
        pool.getQueueSize(),
        sources.outbox().waiting(),
        sources.queues().depths(),
        Math.max(sources.outbox().oldestSeconds(), sources.queues().oldestSeconds()),
        sources.queues().deadLetters(),
        sources.heartbeats().ageSeconds(),
        outages);
  }

  record Sources(
      ThreadPoolTaskExecutor executor,
      OutboxWatch outbox,
      QueueWatch queues,
      Heartbeats heartbeats,
      List<Dependency> dependencies) {}
}
