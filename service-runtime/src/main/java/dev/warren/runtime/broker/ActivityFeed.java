package dev.warren.runtime.broker;

import dev.warren.messages.Activity;
import dev.warren.messages.Route;
import dev.warren.runtime.Correlation;
import dev.warren.runtime.ServiceName;
import dev.warren.runtime.json.CloudEvent;
import dev.warren.runtime.work.BackgroundLoop;
import dev.warren.runtime.work.Phase;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Reports on the fanout exchange, once a second, what this instance has handled. Best effort. */
public final class ActivityFeed extends BackgroundLoop {
  private final Map<String, Long> handled = new ConcurrentHashMap<>();
  private final ConfirmingPublisher publisher;
  private final ServiceName service;
  private final Clock clock;

  ActivityFeed(Broker broker, ServiceName service, Clock clock) {
    super("activity-feed", Phase.PUBLISHING, Duration.ofSeconds(1));
    this.publisher = broker.newPublisher();
    this.service = service;
    this.clock = clock;
  }

  public void countHandled(String type, long count) {
    if (count > 0) {
      handled.merge(type, count, Long::sum);
    }
  }

  @Override
  protected void step() throws IOException {
    var counts = new TreeMap<String, Long>();
    handled.keySet().forEach(type -> counts.put(type, handled.remove(type)));
    if (!counts.isEmpty()) {
      var correlation = Correlation.current();
      var activity = new Activity(service.value(), counts);
      var event = CloudEvent.of(activity, service, clock.instant(), correlation);
      var route = Route.of(Activity.class);
      publisher.publish(
          List.of(Outgoing.cloudEvent(route, event.id(), correlation.id(), event.toBytes())));
    }
  }
}
