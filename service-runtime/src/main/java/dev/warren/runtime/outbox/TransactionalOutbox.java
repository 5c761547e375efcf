package dev.warren.runtime.outbox;

import dev.warren.messages.Heartbeat;
import dev.warren.messages.Route;
import dev.warren.runtime.Correlation;
import dev.warren.runtime.Outbox;
import dev.warren.runtime.ServiceName;
import dev.warren.runtime.broker.Outgoing;
import dev.warren.runtime.json.CloudEvent;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Collects a transaction's messages and writes them with one statement just before it commits. */
final class TransactionalOutbox implements Outbox {
  private final OutboxTable table;
  private final Relay relay;
  private final ServiceName service;
  private final Clock clock;

  TransactionalOutbox(OutboxTable table, Relay relay, ServiceName service, Clock clock) {
    this.table = table;
    this.relay = relay;
    this.service = service;
    this.clock = clock;
  }

  @Override
  public void publish(Record message, Correlation correlation) {
    Pending pending = pending();
    var event = CloudEvent.of(message, service, pending.time, correlation);
    Route route =
        message instanceof Heartbeat beat
            ? Heartbeat.subscriptionOf(beat.service()).route()
            : Route.of(message.getClass());
    pending.messages.add(Outgoing.cloudEvent(route, event.id(), correlation.id(), event.toBytes()));
  }

  private Pending pending() {
    if (!TransactionSynchronizationManager.isActualTransactionActive()) {
      throw new IllegalStateException("A message must be published inside a transaction");
    }
    for (var registered : TransactionSynchronizationManager.getSynchronizations()) {
      if (registered instanceof Pending pending) {
        return pending.requireOpen();
      }
    }
    var pending = new Pending();
    TransactionSynchronizationManager.registerSynchronization(pending);
    return pending;
  }

  private final class Pending implements TransactionSynchronization {
    private final List<Outgoing> messages = new ArrayList<>();
    private final String time = clock.instant().toString();
    private long firstRow = -1;

    Pending requireOpen() {
      if (firstRow >= 0) {
        throw new IllegalStateException("A message must be published before the commit begins");
      }
      return this;
    }

    @Override
    public void beforeCommit(boolean readOnly) {
      firstRow = table.insert(messages);
    }

    @Override
    public void afterCommit() {
      relay.wakeFrom(firstRow);
    }
  }
}
