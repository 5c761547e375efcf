package dev.warren.runtime.outbox;

import static java.util.Objects.requireNonNull;

import dev.warren.runtime.Correlation;
import dev.warren.runtime.broker.Broker;
import dev.warren.runtime.broker.Bundles;
import dev.warren.runtime.broker.ConfirmingPublisher;
import dev.warren.runtime.broker.Outgoing;
import dev.warren.runtime.broker.Refusal;
import dev.warren.runtime.database.Database;
import dev.warren.runtime.work.BackgroundLoop;
import dev.warren.runtime.work.Phase;
import dev.warren.runtime.work.Tempo;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes committed messages to the broker. A row is gone only once the broker has confirmed it. */
final class Relay extends BackgroundLoop {
  private static final Logger log = LoggerFactory.getLogger(Relay.class);
  private static final Duration SWEEP_INTERVAL = Duration.ofSeconds(1);
  // An order makes three messages.
  private static final Tempo TEMPO =
      new Tempo(Duration.ofMillis(1).dividedBy(3), Duration.ofMillis(30));
  private static final long NOTHING = Long.MAX_VALUE;

  private final OutboxTable table;
  private final Database database;
  private final ConfirmingPublisher publisher;
  private final Counter published;
  // Starting here spares each batch a walk over the index entries of rows deleted before it.
  private final AtomicLong lowestUnsent = new AtomicLong();
  private long lastSweep = System.nanoTime();

  Relay(OutboxTable table, Database database, Broker broker, MeterRegistry meters) {
    super("outbox-relay", Phase.PUBLISHING, SWEEP_INTERVAL);
    this.table = table;
    this.database = database;
    this.publisher = broker.newPublisher();
    this.published = meters.counter("warren.outbox.published");
  }

  /** Says that rows from this number on have been committed. */
  void wakeFrom(long row) {
    lowestUnsent.accumulateAndGet(row, Math::min);
    wake();
  }

  @Override
  protected void step() throws IOException {
    database.requireUp();
    publisher.connect();
    long from = lowestUnsent.getAndSet(NOTHING);
    // The sweep finds what no wake-up tells of: refused rows, and those of a crashed instance.
    boolean sweep = System.nanoTime() - lastSweep >= SWEEP_INTERVAL.toNanos();
    if (sweep || from != NOTHING) {
      long start = System.nanoTime();
      TEMPO.restAfter(database.inTransaction(() -> relay(sweep ? 0 : from)), start);
    }
    if (sweep) {
      lastSweep = System.nanoTime();
    }
  }

  @Override
  protected void finish() throws IOException {
    while (lowestUnsent.get() != NOTHING) {
      step();
    }
  }

  private int relay(long fromRow) {
    List<OutboxTable.Row> rows = table.take(fromRow);
    if (rows.isEmpty()) {
      return 0;
    }
    List<Outgoing> messages = rows.stream().flatMap(row -> row.messages().stream()).toList();
    Map<Outgoing, Refusal> refused = publish(messages);
    for (var row : rows) {
      for (Outgoing message : row.messages()) {
        Refusal refusal = refused.get(message);
        if (refusal != null) {
          table.putBack(row, message, refusal.cause());
          logRefusal(message, refusal.cause());
        }
      }
    }
    published.increment(messages.size() - refused.size());
    if (OutboxTable.isFullBatch(rows)) {
      wakeFrom(rows.getLast().id() + 1);
    }
    return messages.size();
  }

  private Map<Outgoing, Refusal> publish(List<Outgoing> messages) {
    Map<Outgoing, List<Outgoing>> packed = Bundles.pack(messages);
    var refused = new HashMap<Outgoing, Refusal>();
    try {
      publisher
          .publish(List.copyOf(packed.keySet()))
          .forEach((sent, refusal) ->
              requireNonNull(packed.get(sent)).forEach(message -> refused.put(message, refusal)));
      return refused;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void logRefusal(Outgoing message, String cause) {
    var ids = message.properties();
    new Correlation(ids.getCorrelationId(), null)
        .run(() ->
            log.warn("{} {} stays in the outbox: {}", ids.getType(), ids.getMessageId(), cause));
  }
}
