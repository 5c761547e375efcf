package dev.warren.runtime.consuming;

import dev.warren.runtime.work.Phase;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;

/** Starts and stops all of the service's consumers. */
final class Consumers implements SmartLifecycle {
  private final List<QueueConsumer> consumers = new ArrayList<>();

  Consumers(HandlerCatalog catalog, QueueConsumer.Shared shared) {
    for (Dispatch<?> dispatch : catalog.dispatches()) {
      int count = dispatch.reservedThreads().orElse(shared.settings().count());
      for (int number = 1; number <= count; number++) {
        consumers.add(new QueueConsumer(dispatch, number, count, shared));
      }
    }
  }

  @Override
  public void start() {
    consumers.forEach(QueueConsumer::start);
  }

  /** No new batch is begun once shutdown starts; those under way are finished and acknowledged. */
  @EventListener(ContextClosedEvent.class)
  void stopTakingWork() {
    consumers.forEach(QueueConsumer::askToStop);
  }

  @Override
  public void stop() {
    // Side by side, so that consumers stuck on a silent broker share one timeout.
    consumers.stream()
        .map(consumer -> CompletableFuture.runAsync(consumer::stop, Thread.ofPlatform()::start))
        .toList()
        .forEach(CompletableFuture::join);
  }

  @Override
  public boolean isRunning() {
    return consumers.stream().anyMatch(QueueConsumer::isRunning);
  }

  @Override
  public int getPhase() {
    return Phase.CONSUMERS.number();
  }
}
