package dev.warren.notification.suppression;

import dev.warren.runtime.Eraser;
import dev.warren.runtime.database.Columns;
import dev.warren.runtime.database.Filter;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.Order;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The list of addresses that get no mail. Letter case is no matter. */
@Component
@Order(0)
public class Suppressions implements Eraser {
  private final JdbcClient jdbc;

  Suppressions(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  /** SQL for whether the address in a column is listed, so that asking costs no round trip. */
  public static String lists(String column) {
    return "exists (select from suppression where email = lower(" + column + ") collate \"C\")";
  }

  /** Lists an address that the mail server does not know, unless it is listed. */
  public void addUnknown(String email, UUID notificationId) {
    add(email, Cause.UNKNOWN_MAILBOX, "See notification " + notificationId);
  }

  @Override
  public Map<String, Integer> erase(Eraser.Customer customer) {
    // An address that was mistyped on one of the orders is the customer's too.
    int mistyped =
        jdbc.sql(
                """
                delete from suppression where cause = 'UNKNOWN_MAILBOX' and email = any (array(
                  select lower(recipient) collate "C" from notification where topic = any (?::uuid[])))
                """)
            .param(Columns.of(customer.orderIds()))
            .update();
    return Map.of("suppressions", mistyped + (remove(customer.email()) ? 1 : 0));
  }

  /** An entry that exists stays as it is. */
  Suppression add(String email, Cause cause, @Nullable String note) {
    return jdbc.sql(
            """
            insert into suppression (email, cause, note) values (lower(?), ?, ?)
            on conflict (email) do update set cause = suppression.cause
            returning email, cause, note, created_at
            """)
        .param(email)
        .param(cause.name())
        .param(note)
        .query(Suppression.class)
        .single();
  }

  boolean remove(String email) {
    return jdbc.sql("delete from suppression where email = lower(?) collate \"C\"")
            .param(email)
            .update()
        > 0;
  }

  List<Suppression> search(Filter filter, int limit) {
    return jdbc.sql(
            "select email, cause, note, created_at from suppression where %s order by email limit ?"
                .formatted(filter.sql()))
        .params(filter.values())
        .param(limit)
        .query(Suppression.class)
        .list();
  }

  enum Cause {
    ADDED,
    UNKNOWN_MAILBOX
  }

  record Suppression(String email, Cause cause, @Nullable String note, Instant createdAt) {}
}
