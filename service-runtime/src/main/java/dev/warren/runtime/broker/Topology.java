package dev.warren.runtime.broker;

import dev.warren.messages.AnyEvent;
import dev.warren.messages.Route;
import dev.warren.messages.Subscription;
import dev.warren.runtime.EventBindings;
import dev.warren.runtime.ServiceName;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.amqp.core.AmqpAdmin;
import org.springframework.amqp.core.Binding;
import org.springframework.amqp.core.DirectExchange;
import org.springframework.amqp.core.FanoutExchange;
import org.springframework.amqp.core.QueueBuilder;
import org.springframework.amqp.core.TopicExchange;
import org.springframework.beans.factory.ObjectProvider;

/**
 * Warren's exchanges, queues and bindings. A queue's arguments follow from its name alone, because
 * the broker refuses to declare a queue again with other ones.
 */
public final class Topology {
  // Counts only deliveries lost to a crash or a cut connection, so it catches a message that kills
  // its consumer. It is high because everything prefetched beside that message is counted too.
  private static final int DELIVERY_LIMIT = 50;
  private static final int NO_DELIVERY_LIMIT = -1;

  private final AmqpAdmin admin;
  private final ServiceName service;
  private final RetrySchedule retries;
  private final List<Subscription> subscriptions;
  private final Set<Route> subscribed;
  private final ObjectProvider<EventBindings.Wanted> wanted;
  private final AtomicBoolean declared = new AtomicBoolean();

  Topology(
      AmqpAdmin admin,
      ServiceName service,
      RetrySchedule retries,
      ObjectProvider<Subscription> additional,
      ObjectProvider<EventBindings.Wanted> wanted) {
    this.wanted = wanted;
    this.admin = admin;
    this.service = service;
    this.retries = retries;
    this.subscriptions = Stream.concat(Subscription.ALL.stream(), additional.stream()).toList();
    this.subscribed = subscriptions.stream().map(Subscription::route).collect(Collectors.toSet());
  }

  /** The route straight to one queue, past every exchange that could copy the message. */
  public static Route straightTo(String queue) {
    return new Route("", queue);
  }

  public static String deadLetterQueue(String service) {
    return service + ".dlq";
  }

  public static String retryQueue(Subscription subscription, Duration delay) {
    long millis = delay.toMillis();
    return subscription.queue()
        + ".retry."
        + (millis % 1000 == 0 ? millis / 1000 + "s" : millis + "ms");
  }

  /** The queues that this service consumes. */
  public List<Subscription> ownSubscriptions() {
    return subscriptions.stream().filter(each -> each.service().equals(service.value())).toList();
  }

  /** Declares everything, unless that is done. */
  public synchronized void ensureDeclared() {
    if (declared.getAndSet(true)) {
      return;
    }
    try {
      declare();
    } catch (RuntimeException e) {
      declareAgain();
      throw e;
    }
  }

  /** Notes a sign that something was deleted, or that this is another broker. */
  public void declareAgain() {
    declared.set(false);
  }

  /** An event that nobody subscribes to is fine. Anything else that reaches no queue is lost. */
  boolean mustReachAQueue(Route route) {
    return switch (route.exchange()) {
      case Route.LIVE -> false;
      case Route.EVENTS -> subscribed.contains(route);
      default -> true;
    };
  }

  /** False for the way to someone else's queue, as a reply takes it. */
  boolean declares(Route route) {
    return !route.exchange().isEmpty() || route.key().startsWith(service.value() + ".");
  }

  public List<String> deadLetterQueues() {
    return Stream.concat(
            Stream.of(service.value()), subscriptions.stream().map(Subscription::service))
        .distinct()
        .map(Topology::deadLetterQueue)
        .toList();
  }

  /** What brings these types of event to the service's queue of {@link AnyEvent}. */
  List<Binding> bindingsOf(Set<String> types) {
    return ownSubscriptions().stream()
        .filter(each -> each.type() == AnyEvent.class)
        .flatMap(each -> types.stream().map(type -> binding(each, new Route(Route.EVENTS, type))))
        .toList();
  }

  private void declare() {
    admin.declareExchange(new DirectExchange(Route.COMMANDS));
    admin.declareExchange(new TopicExchange(Route.EVENTS));
    admin.declareExchange(new FanoutExchange(Route.LIVE));
    deadLetterQueues().forEach(queue -> declareQueue(quorum(queue, NO_DELIVERY_LIMIT)));
    subscriptions.forEach(this::declareWorkQueue);
    wanted.ifAvailable(events -> bindingsOf(events.types()).forEach(admin::declareBinding));
    ownSubscriptions().forEach(this::declareRetryQueues);
  }

  private void declareWorkQueue(Subscription subscription) {
    String queue = subscription.queue();
    declareQueue(
        spillingTo(deadLetterQueue(subscription.service()), quorum(queue, DELIVERY_LIMIT)));
    if (subscription.type() != AnyEvent.class) {
      admin.declareBinding(binding(subscription, subscription.route()));
    }
  }

  private static Binding binding(Subscription subscription, Route route) {
    return new Binding(
        subscription.queue(), Binding.DestinationType.QUEUE, route.exchange(), route.key(), null);
  }

  /** One queue for each delay, because messages expire only at the head of a queue. */
  private void declareRetryQueues(Subscription subscription) {
    var delays = new TreeSet<>(retries.delays());
    delays.add(RetrySchedule.DEFERRAL);
    for (Duration delay : delays) {
      var queue = quorum(retryQueue(subscription, delay), NO_DELIVERY_LIMIT);
      declareQueue(
          spillingTo(subscription.queue(), queue).withArgument("x-message-ttl", delay.toMillis()));
    }
  }

  private void declareQueue(QueueBuilder queue) {
    admin.declareQueue(queue.build());
  }

  private static QueueBuilder quorum(String name, int deliveryLimit) {
    return QueueBuilder.durable(name).quorum().deliveryLimit(deliveryLimit);
  }

  /** Without the last two arguments the broker may lose a message on its way to the target. */
  private static QueueBuilder spillingTo(String target, QueueBuilder queue) {
    return queue
        .deadLetterExchange("")
        .deadLetterRoutingKey(target)
        .withArgument("x-dead-letter-strategy", "at-least-once")
        .overflow(QueueBuilder.Overflow.rejectPublish);
  }
}
