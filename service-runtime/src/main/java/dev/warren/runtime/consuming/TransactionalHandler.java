package dev.warren.runtime.consuming;

import dev.warren.runtime.Dependency;
import dev.warren.runtime.Envelope;
import dev.warren.runtime.ExternalHandler;
import dev.warren.runtime.Handler;
import dev.warren.runtime.Inbox;
import dev.warren.runtime.Outcome;
import dev.warren.runtime.database.Database;
import java.util.Collections;
import java.util.List;

/** Runs a {@link Handler} in a transaction, together with its duplicate check. */
final class TransactionalHandler<T> implements ExternalHandler<T> {
  private final Handler<T> handler;
  private final String queue;
  private final Database database;
  private final Inbox inbox;

  TransactionalHandler(Handler<T> handler, String queue, Database database, Inbox inbox) {
    this.handler = handler;
    this.queue = queue;
    this.database = database;
    this.inbox = inbox;
  }

  @Override
  public List<Outcome> handle(List<Envelope<T>> batch) {
    return database.inTransaction(() -> {
      List<Envelope<T>> due = handler.toleratesDuplicates() ? batch : inbox.unseen(queue, batch);
      if (!due.isEmpty()) {
        handler.handle(due);
      }
      return Collections.nCopies(batch.size(), Outcome.DONE);
    });
  }

  @Override
  public List<Dependency> dependencies() {
    return List.of();
  }
}
