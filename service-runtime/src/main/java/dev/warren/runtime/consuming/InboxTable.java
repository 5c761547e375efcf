package dev.warren.runtime.consuming;

import dev.warren.runtime.Envelope;
import dev.warren.runtime.Inbox;
import dev.warren.runtime.database.Columns;
import java.util.HashSet;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The messages that have taken effect. */
final class InboxTable implements Inbox {
  private final JdbcClient jdbc;

  InboxTable(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  @Override
  public <T> List<Envelope<T>> unseen(String handler, List<Envelope<T>> batch) {
    var recorded =
        new HashSet<>(
            jdbc.sql(
                    """
                    insert into runtime.inbox (queue, source, message_id)
                    select ?, * from unnest(?::text[], ?::text[]) order by 2, 3
                    on conflict do nothing
                    returning source, message_id
                    """)
                .param(handler)
                .param(Columns.of(batch, Envelope::source))
                .param(Columns.of(batch, Envelope::id))
                .query((row, _) -> List.of(row.getString(1), row.getString(2)))
                .list());
    return batch.stream()
        .filter(envelope -> recorded.remove(List.of(envelope.source(), envelope.id())))
        .toList();
  }
}
