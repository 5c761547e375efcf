package dev.warren.runtime.outbox;

import dev.warren.runtime.Blocker;
import dev.warren.runtime.database.Database;
import dev.warren.runtime.work.BackgroundLoop;
import dev.warren.runtime.work.Phase;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;

/** Samples what waits in the outbox, so that no scrape waits for the database. */
public final class OutboxWatch extends BackgroundLoop {
  private static final Duration USUAL_WAIT = Duration.ofSeconds(3);

  private final OutboxTable table;
  private final Relay relay;
  private final Database database;
  private volatile OutboxTable.Backlog backlog = new OutboxTable.Backlog(0, 0, 0);

  OutboxWatch(OutboxTable table, Relay relay, Database database, MeterRegistry meters) {
    super("outbox-watch", Phase.PUBLISHING, Duration.ofSeconds(2));
    this.table = table;
    this.relay = relay;
    this.database = database;
    Gauge.builder("warren.outbox.waiting", this::waiting).register(meters);
    Gauge.builder("warren.outbox.refused", () -> backlog.refused()).register(meters);
    Gauge.builder("warren.outbox.oldest.seconds", this::oldestSeconds).register(meters);
  }

  public long waiting() {
    return backlog.waiting();
  }

  /** Those that only wait for their turn. */
  public long due() {
    var sampled = backlog;
    return sampled.waiting() - sampled.refused();
  }

  public long oldestSeconds() {
    return (long) backlog.oldestSeconds();
  }

  /** Why a message about the order has not reached the broker, unless it is merely on its way. */
  public Optional<Blocker> blockerOf(UUID orderId) {
    return table
        .oldestAbout(orderId)
        .flatMap(row -> {
          if (row.cause() != null) {
            return Optional.of(
                new Blocker(
                    Blocker.Code.MESSAGE_REFUSED,
                    "The broker refuses its " + row.type() + " message: " + row.cause(),
                    "Remove that cause; the message is tried again every minute"));
          }
          return relay
              .trouble()
              .map(cause ->
                  new Blocker(
                      Blocker.Code.BROKER_UNREACHABLE,
                      "The broker is unreachable or takes nothing, so its "
                          + row.type()
                          + " message waits in the outbox: "
                          + cause,
                      "Start RabbitMQ, or end its memory or disk alarm. Nothing is lost"))
              .or(() ->
                  Optional.of(
                          new Blocker(
                              Blocker.Code.BACKLOG,
                              "Its "
                                  + row.type()
                                  + " message waits among "
                                  + Math.max(1, waiting())
                                  + " in the outbox",
                              "Wait. If the outbox does not shrink, look at RabbitMQ"))
                      .filter(_ -> row.seconds() > USUAL_WAIT.toSeconds()));
        });
  }

  @Override
  protected void step() {
    database.requireUp();
    try {
      backlog = table.backlog();
    } catch (RuntimeException e) {
      if (!database.dependency().confirmOutage()) {
        throw e;
      }
    }
  }
}
