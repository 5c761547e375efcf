package dev.warren.runtime.consuming;

import dev.warren.runtime.Dependency;
import dev.warren.runtime.Envelope;
import dev.warren.runtime.ExternalHandler;
import dev.warren.runtime.Handler;
import dev.warren.runtime.Outcome;
import dev.warren.runtime.database.Columns;
import dev.warren.runtime.database.Database;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Runs a {@link Handler} in a transaction, together with its duplicate check. */
final class TransactionalHandler<T> implements ExternalHandler<T> {
  private final Handler<T> handler;
  private final String queue;
  private final Database database;
  private final JdbcClient jdbc;

  TransactionalHandler(Handler<T> handler, String queue, Database database, JdbcClient jdbc) {
    this.handler = handler;
    this.queue = queue;
    this.database = database;
    this.jdbc = jdbc;
  }

  @Override
  public List<Outcome> handle(List<Envelope<T>> batch) {
    return database.inTransaction(
        () -> {
          List<Envelope<T>> due = handler.toleratesDuplicates() ? batch : unseen(batch);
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

  private List<Envelope<T>> unseen(List<Envelope<T>> batch) {
    var recorded =
        new HashSet<>(
            jdbc.sql(
                    """
                    insert into runtime.inbox (queue, source, message_id)
                    select ?, * from unnest(?::text[], ?::text[]) order by 2, 3
                    on conflict do nothing
                    returning source, message_id
                    """)
                .param(queue)
                .param(Columns.of(batch, Envelope::source))
                .param(Columns.of(batch, Envelope::id))
                .query((row, number) -> List.of(row.getString(1), row.getString(2)))
                .list());
    return batch.stream()
        .filter(envelope -> recorded.remove(List.of(envelope.source(), envelope.id())))
        .toList();
  }
}
