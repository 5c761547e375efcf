package dev.warren.runtime.consuming;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import dev.warren.messages.Subscription;
import dev.warren.runtime.Causes;
import dev.warren.runtime.LiveNews;
import dev.warren.runtime.Outcome;
import dev.warren.runtime.broker.Broker;
import dev.warren.runtime.broker.Bundles;
import dev.warren.runtime.broker.ConfirmingPublisher;
import dev.warren.runtime.broker.Outgoing;
import dev.warren.runtime.broker.Refusal;
import dev.warren.runtime.broker.Topology;
import dev.warren.runtime.work.BackgroundLoop;
import dev.warren.runtime.work.BusyException;
import dev.warren.runtime.work.HeapShare;
import dev.warren.runtime.work.Phase;
import dev.warren.runtime.work.Tempo;
import dev.warren.runtime.work.Workers;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One consumer's life: subscribe, hand each batch to the executor, settle it once its task has
 * ended, and step away from the queue while a dependency is down.
 */
final class QueueConsumer extends BackgroundLoop {
  private static final Duration CHECK_INTERVAL = Duration.ofMillis(500);
  private static final Duration REST_WHEN_BUSY = Duration.ofMillis(100);
  private static final Duration REST_BETWEEN_MOVES = Duration.ofSeconds(1);
  private static final Duration NARROWED_FOR = Duration.ofMinutes(1);
  private static final Tempo TEMPO = new Tempo(Duration.ofMillis(1), Duration.ofMillis(10));
  private static final int SMALL_BATCH_BYTES = 256 << 10;
  // Read and rendered, more would outlive the young generation of the heap.
  private static final int BYTES_IN_ALL_BATCHES = 384 << 10;
  private static final Logger log = LoggerFactory.getLogger(QueueConsumer.class);

  private final Dispatch<?> dispatch;
  private final Subscription subscription;
  private final Shared shared;
  private final ConfirmingPublisher publisher;
  private final Counter handled;
  private final Timer batches;
  private final int fullPrefetch;
  private final int batchBytes;
  private @Nullable Inflow inflow;
  private int prefetch;
  private long lastNarrowed;

  QueueConsumer(Dispatch<?> dispatch, int number, int consumersOfQueue, Shared shared) {
    super(dispatch.subscription().name() + "-consumer-" + number, Phase.CONSUMERS, CHECK_INTERVAL);
    this.dispatch = dispatch;
    this.subscription = dispatch.subscription();
    this.shared = shared;
    this.fullPrefetch =
        Math.max(
            1,
            shared.settings().prefetch()
                / (subscription.takesBundles() ? Bundles.MAX_COMMANDS : 1));
    this.prefetch = fullPrefetch;
    this.batchBytes = Math.min(SMALL_BATCH_BYTES / 2, BYTES_IN_ALL_BATCHES / consumersOfQueue);
    this.publisher = shared.broker().newPublisher();
    this.handled =
        shared.meters().counter("warren.messages.handled", "queue", subscription.queue());
    this.batches = shared.meters().timer("warren.batches", "queue", subscription.queue());
  }

  /** Like the workers that it feeds. Work with reserved threads must not wait for their turns. */
  @Override
  protected boolean isVirtual() {
    return shared.workers().areVirtual() && dispatch.reservedThreads().isEmpty();
  }

  @Override
  protected void step() throws IOException, InterruptedException {
    try {
      if (dispatch.isPaused()) {
        finish();
      } else if (prefetch < fullPrefetch
          && System.nanoTime() - lastNarrowed > NARROWED_FOR.toNanos()) {
        finish();
        prefetch = fullPrefetch;
        wake();
      } else {
        consume(subscribed());
      }
    } catch (IOException | RuntimeException | Error e) {
      // No delivery may stay unsettled on an open channel: the next ack would cover it.
      disconnect();
      shared.topology().declareAgain();
      throw e;
    }
  }

  /** Cancels the consumer and hands back what it has not begun. */
  @Override
  protected void finish() throws IOException, InterruptedException {
    var current = inflow;
    if (current != null && current.isAlive()) {
      settle(current, deferred(current.cancel()));
    }
    disconnect();
  }

  private Inflow subscribed() throws IOException {
    if (inflow != null && !inflow.isAlive()) {
      disconnect();
      shared.topology().declareAgain();
    }
    if (inflow == null) {
      shared.topology().ensureDeclared();
      Channel channel = shared.broker().openConsumingChannel();
      inflow = new Inflow(channel, subscription.queue(), prefetch, this::wake);
    }
    return inflow;
  }

  private void consume(Inflow from) throws IOException, InterruptedException {
    boolean overflowed = from.hasOverflowed();
    List<Delivery> batch = from.takeBatch(batchBytes);
    if (!batch.isEmpty()) {
      try {
        long start = System.nanoTime();
        List<Verdict> verdicts = handle(batch);
        settle(from, answer(from, verdicts));
        if (!verdicts.stream().allMatch(Verdict::isDone)) {
          // Only its sender knows of a refusal, and the same request may be accepted later.
          from.acks().send();
        }
        TEMPO.restAfter(verdicts.size(), start);
      } catch (BusyException _) {
        settle(from, deferred(batch));
        rest(REST_WHEN_BUSY);
      }
    }
    from.acks().sendIfDue();
    if (overflowed) {
      // The messages are large, so for a while it asks for no more than did fit.
      prefetch = Math.max(1, Math.min(batch.size(), prefetch / 2));
      lastNarrowed = System.nanoTime();
      disconnect();
      wake();
    } else if (from.holdsMore()) {
      wake();
    }
  }

  private List<Verdict> handle(List<Delivery> batch) {
    long bytes = Inflow.bytesOf(batch);
    Optional<HeapShare.Room> room =
        bytes > SMALL_BATCH_BYTES ? Optional.of(shared.heap().take(bytes)) : Optional.empty();
    Supplier<List<Verdict>> work = () -> batches.record(() -> dispatch.handle(batch));
    try {
      return dispatch.reservedThreads().isPresent() ? work.get() : shared.workers().call(work);
    } finally {
      room.ifPresent(taken -> taken.keep(0));
    }
  }

  private List<Verdict> answer(Inflow from, List<Verdict> verdicts)
      throws IOException, InterruptedException {
    while (true) {
      try {
        return Replies.send(verdicts, publisher);
      } catch (IOException e) {
        holdOn(from, Causes.describe(e));
      }
    }
  }

  private void settle(Inflow from, List<Verdict> verdicts)
      throws IOException, InterruptedException {
    List<Verdict> undone = verdicts.stream().filter(verdict -> !verdict.isDone()).toList();
    handled.increment(verdicts.size() - undone.size());
    shared.news().countHandled(subscription.route().key(), verdicts.size() - undone.size());
    move(from, undone);
    verdicts.stream().mapToLong(Verdict::tag).max().ifPresent(from.acks()::oweUpTo);
    if (!undone.isEmpty()) {
      // A crash would double the copies.
      from.acks().send();
    }
  }

  /** Returns only when the broker has confirmed every copy. */
  private void move(Inflow from, List<Verdict> verdicts) throws IOException, InterruptedException {
    List<Outgoing> copies =
        verdicts.stream().map(verdict -> shared.moves().copyOf(verdict, subscription)).toList();
    while (!copies.isEmpty()) {
      String cause;
      try {
        Map<Outgoing, Refusal> refused = publisher.publish(copies);
        if (refused.isEmpty()) {
          return;
        }
        copies = List.copyOf(refused.keySet());
        cause = refused.values().iterator().next().cause();
      } catch (IOException e) {
        cause = Causes.describe(e);
      }
      holdOn(from, cause);
    }
  }

  /** Holding on through a broker alarm keeps a batch clear of the delivery limit. */
  private void holdOn(Inflow from, String cause) throws IOException, InterruptedException {
    log.warn("Cannot move or answer messages yet: {}", cause);
    if (rest(REST_BETWEEN_MOVES) || !from.canAck()) {
      throw new IOException(cause);
    }
  }

  private void disconnect() {
    var closing = inflow;
    inflow = null;
    if (closing != null) {
      closing.close();
    }
  }

  private static List<Verdict> deferred(List<Delivery> batch) {
    return batch.stream().map(delivery -> Verdict.unopened(delivery, Outcome.DEFERRED)).toList();
  }

  /** What all of a service's consumers have in common. */
  record Shared(
      Broker broker,
      Topology topology,
      Workers workers,
      HeapShare heap,
      Moves moves,
      ConsumerSettings settings,
      LiveNews news,
      MeterRegistry meters) {}
}
