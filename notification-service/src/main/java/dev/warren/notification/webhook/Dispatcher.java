package dev.warren.notification.webhook;

import dev.warren.runtime.database.Database;
import dev.warren.runtime.work.BackgroundLoop;
import dev.warren.runtime.work.Phase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;

/**
 * Keeps calls going to every webhook. Each has its own few at a time, on threads that nothing else
 * uses, so a slow endpoint delays only itself.
 */
@Component
class Dispatcher extends BackgroundLoop {
  private static final Duration TIME_TO_FINISH = Duration.ofSeconds(3);

  // Bounded by the calls for each webhook, times the most webhooks that there can be.
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().daemon().name("webhook-call-", 1).factory());
  private final BlockingQueue<Caller.Ended> ended = new LinkedBlockingQueue<>();
  private final List<Caller.Ended> unrecorded = new ArrayList<>();
  private final Map<UUID, Integer> underWay = new HashMap<>();
  private final DueDeliveries deliveries;
  private final Caller caller;
  private final Database database;

  Dispatcher(DueDeliveries deliveries, Caller caller, Database database) {
    super("webhook-dispatcher", Phase.RECORDING, Duration.ofMillis(500));
    this.deliveries = deliveries;
    this.caller = caller;
    this.database = database;
  }

  @Override
  protected void step() {
    database.requireUp();
    recordEnded();
    for (DueDeliveries.Due due : deliveries.lease(underWay)) {
      underWay.merge(due.webhookId(), 1, Integer::sum);
      threads.execute(() -> {
        ended.add(caller.call(due));
        wake();
      });
    }
  }

  /** A call that takes longer is made again, by whichever instance finds its lease run out. */
  @Override
  protected void finish() throws InterruptedException {
    threads.shutdown();
    threads.awaitTermination(TIME_TO_FINISH.toMillis(), TimeUnit.MILLISECONDS);
    recordEnded();
  }

  private void recordEnded() {
    ended.drainTo(unrecorded);
    if (!unrecorded.isEmpty()) {
      deliveries.record(unrecorded);
      unrecorded.forEach(each ->
          underWay.computeIfPresent(
              each.due().webhookId(), (_, calls) -> calls > 1 ? calls - 1 : null));
      unrecorded.clear();
    }
  }
}
