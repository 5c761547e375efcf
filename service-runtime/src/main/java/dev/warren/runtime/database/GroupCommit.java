package dev.warren.runtime.database;

import dev.warren.runtime.work.BackgroundLoop;
import dev.warren.runtime.work.Bisection;
import dev.warren.runtime.work.BusyException;
import dev.warren.runtime.work.Phase;
import dev.warren.runtime.work.Tempo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Lets many threads share one commit. A lone item is written at once, and what arrives during a
 * write makes the next batch.
 */
public abstract class GroupCommit<I, O> extends BackgroundLoop {
  private static final Duration MAX_LINGER = Duration.ofMillis(3);
  private static final Duration IDLE_YIELD_TIME = Duration.ofNanos(5000);
  private static final int IDLE_YIELDS = 3;
  private static final int CAPACITY = 1000;
  private static final int MAX_BATCH = 200;

  private final BlockingQueue<Waiting<I, O>> waiting = new ArrayBlockingQueue<>(CAPACITY);
  private final Database database;

  protected GroupCommit(String name, Phase phase, Database database) {
    super(name, phase, Duration.ofMinutes(1));
    this.database = database;
  }

  /** Commits a batch wholly or not at all, and returns a result for each item, in order. */
  protected abstract List<O> write(List<I> batch);

  /** How many items to expect, those waiting included. A commit may wait briefly for them. */
  protected int underWay() {
    return 0;
  }

  protected Tempo tempo() {
    return Tempo.FLAT_OUT;
  }

  /**
   * Waits until the item is committed.
   *
   * @throws BusyException if it could not be written, or may not have been, for now
   */
  protected final O commit(I item) {
    return commitAll(List.of(item)).getFirst();
  }

  /** The same without waiting. */
  protected final CompletableFuture<O> submit(I item) {
    try {
      return enqueue(item).result().thenApply(Supplier::get);
    } catch (BusyException e) {
      return CompletableFuture.failedFuture(e);
    } finally {
      wake();
    }
  }

  /** The same for several items. If it throws, some of them may be committed all the same. */
  protected final List<O> commitAll(List<I> items) {
    var results = new ArrayList<O>();
    // A long list would fill the queue, and be refused every time.
    for (int from = 0; from < items.size(); from += MAX_BATCH) {
      results.addAll(commitFew(items.subList(from, Math.min(from + MAX_BATCH, items.size()))));
    }
    return results;
  }

  private List<O> commitFew(List<I> items) {
    List<Waiting<I, O>> entries;
    try {
      entries = items.stream().map(this::enqueue).toList();
    } finally {
      wake();
    }
    return entries.stream().map(entry -> entry.result().join().get()).toList();
  }

  private Waiting<I, O> enqueue(I item) {
    var entry = new Waiting<I, O>(item, new CompletableFuture<>());
    if (!waiting.offer(entry)) {
      throw new BusyException("too much work is waiting for the database");
    }
    if (isStopping() && waiting.remove(entry)) {
      throw new BusyException("the service is shutting down");
    }
    return entry;
  }

  @Override
  protected final void step() {
    var batch = new ArrayList<Waiting<I, O>>();
    while (!waiting.isEmpty()) {
      long start = System.nanoTime();
      lingerForThoseUnderWay();
      if (waiting.drainTo(batch, MAX_BATCH) == 0) {
        return;
      }
      List<Supplier<O>> results =
          Bisection.run(batch, this::tryWrite, this::blameless, (_, e) -> failure(e));
      for (int i = 0; i < batch.size(); i++) {
        batch.get(i).result().complete(results.get(i));
      }
      tempo().restAfter(batch.size(), start);
      batch.clear();
    }
  }

  @Override
  protected final void finish() {
    step();
  }

  /**
   * Waiting pays only while the processors have other work, which is when a yield does not return
   * at once.
   */
  @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on it.
  private void lingerForThoseUnderWay() {
    int awaited = underWay();
    long now = System.nanoTime();
    long deadline = now + MAX_LINGER.toNanos();
    for (int idle = 0; idle < IDLE_YIELDS && waiting.size() < awaited && deadline - now > 0; ) {
      long before = now;
      Thread.yield();
      now = System.nanoTime();
      idle = now - before < IDLE_YIELD_TIME.toNanos() ? idle + 1 : 0;
    }
  }

  private List<Supplier<O>> tryWrite(List<Waiting<I, O>> batch) {
    database.requireUp();
    return write(batch.stream().map(Waiting::item).toList()).stream()
        .<Supplier<O>>map(result -> () -> result)
        .toList();
  }

  private Optional<Supplier<O>> blameless(Throwable failure) {
    if (failure instanceof BusyException) {
      return Optional.of(failure(failure));
    }
    return database.dependency().confirmOutage()
        ? Optional.of(failure(Database.unreachable()))
        : Optional.empty();
  }

  private Supplier<O> failure(Throwable cause) {
    return () -> {
      throw cause instanceof RuntimeException known ? known : new IllegalStateException(cause);
    };
  }

  private record Waiting<I, O>(I item, CompletableFuture<Supplier<O>> result) {}
}
