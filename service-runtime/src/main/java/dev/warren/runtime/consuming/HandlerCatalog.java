package dev.warren.runtime.consuming;

import dev.warren.messages.Subscription;
import dev.warren.runtime.ExternalHandler;
import dev.warren.runtime.FromQueue;
import dev.warren.runtime.Handler;
import dev.warren.runtime.Inbox;
import dev.warren.runtime.broker.Topology;
import dev.warren.runtime.database.Database;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotationUtils;

/** Pairs the service's handlers with its queues, and refuses to start unless each has the other. */
public final class HandlerCatalog {
  private final List<Subscription> subscriptions;
  private final Database database;
  private final Dispatch.Tools tools;
  private final List<Dispatch<?>> dispatches = new ArrayList<>();

  HandlerCatalog(
      ObjectProvider<Handler<?>> handlers,
      ObjectProvider<ExternalHandler<?>> externalHandlers,
      Topology topology,
      Database database,
      Inbox inbox,
      Dispatch.Tools tools) {
    this.subscriptions = topology.ownSubscriptions();
    this.database = database;
    this.tools = tools;
    for (Handler<?> handler : handlers) {
      Subscription from = subscriptionOf(handler, Handler.class);
      add(from, new TransactionalHandler<>(handler, from.queue(), database, inbox));
    }
    for (ExternalHandler<?> handler : externalHandlers) {
      add(subscriptionOf(handler, ExternalHandler.class), handler);
    }
    for (Subscription each : subscriptions) {
      long count = dispatches.stream().filter(one -> one.subscription().equals(each)).count();
      if (count != 1) {
        throw new IllegalStateException(each.queue() + " needs one handler and has " + count);
      }
    }
  }

  /** Why a dead letter must not go back to its queue, if it must not. */
  public Optional<String> objectionToReplay(String queue, byte[] body, Instant oldestRemembered) {
    return dispatchOf(queue)
        .map(dispatch -> dispatch.objectionToReplay(body, oldestRemembered))
        .orElse(Optional.of("It does not name a queue of this service"));
  }

  /** When the last message that this instance took from a queue was published. */
  public Instant lastPublishedOf(String queue) {
    return dispatchOf(queue).map(Dispatch::lastPublished).orElse(Instant.EPOCH);
  }

  private Optional<Dispatch<?>> dispatchOf(String queue) {
    return dispatches.stream().filter(each -> each.subscription().queue().equals(queue)).findAny();
  }

  List<Dispatch<?>> dispatches() {
    return dispatches;
  }

  @SuppressWarnings("unchecked") // The subscription was chosen by the handler's type argument.
  private <T> void add(Subscription from, ExternalHandler<T> handler) {
    var type = (Class<T>) from.type();
    dispatches.add(new Dispatch<>(from, type, handler, database.dependency(), tools));
  }

  private Subscription subscriptionOf(Object handler, Class<?> face) {
    Class<?> handlerClass = AopUtils.getTargetClass(handler);
    Class<?> type = ResolvableType.forClass(handlerClass).as(face).resolveGeneric(0);
    FromQueue named = AnnotationUtils.findAnnotation(handlerClass, FromQueue.class);
    List<Subscription> matches =
        subscriptions.stream()
            .filter(each -> each.type().equals(type))
            .filter(each -> named == null || each.name().equals(named.value()))
            .toList();
    if (matches.size() != 1) {
      throw new IllegalStateException(
          "%s fits %d queues. Add one to Subscription.ALL, or choose one with @FromQueue."
              .formatted(handlerClass.getName(), matches.size()));
    }
    return matches.getFirst();
  }
}
