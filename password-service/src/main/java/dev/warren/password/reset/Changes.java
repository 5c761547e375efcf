package dev.warren.password.reset;

import dev.warren.messages.password.PasswordChanged;
import dev.warren.messages.password.PasswordUnconfirmed;
import dev.warren.password.store.Account;
import dev.warren.password.store.StoreSettings;
import dev.warren.password.store.Write;
import dev.warren.runtime.Correlation;
import dev.warren.runtime.Ids;
import dev.warren.runtime.Outbox;
import dev.warren.runtime.database.Database;
import dev.warren.runtime.work.BusyException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * The changes of password that are under way, at most one for an account. Each is committed before
 * the store is asked, so its owner hears of it even if this instance dies.
 */
@Component
class Changes {
  private static final Logger log = LoggerFactory.getLogger(Changes.class);
  // A write has at most this many exchanges' time, besides its wait for hashing.
  private static final int TIMEOUTS_PER_WRITE = 5;
  private static final Duration HASHING_TIME = Duration.ofSeconds(15);

  private final JdbcClient jdbc;
  private final Database database;
  private final Tokens tokens;
  private final Outbox outbox;
  private final Clock clock;
  private final Duration longestWrite;

  Changes(
      JdbcClient jdbc,
      Database database,
      Tokens tokens,
      Outbox outbox,
      Clock clock,
      StoreSettings store) {
    this.jdbc = jdbc;
    this.database = database;
    this.tokens = tokens;
    this.outbox = outbox;
    this.clock = clock;
    this.longestWrite = store.timeout().multipliedBy(TIMEOUTS_PER_WRITE).plus(HASHING_TIME);
  }

  /** Uses up all of the account's tokens. Of callers that race, one returns and the rest throw. */
  Change begin(Token token, Account account) {
    var change =
        new Change(
            Ids.next(), account.id(), account.email(), clock.instant(), Correlation.current());
    return database.inTransaction(() -> {
      // The insert waits for a racer's commit, so the check after it sees what the racer used.
      boolean alone = insert(change);
      if (tokens.findLive(token).isEmpty()) {
        throw Tokens.refusal();
      }
      if (!alone) {
        throw new BusyException("another reset of this account is under way");
      }
      tokens.setUsed(account.id(), true);
      return change;
    });
  }

  void end(Change change, Write.Kind outcome) {
    database.inTransaction(() -> settle(change, outcome));
  }

  /** Ends as unknown what an instance began and never ended. */
  void endAbandoned() {
    List<Change> abandoned =
        jdbc.sql("select * from password_change where abandoned_at < now() limit 100")
            .query(Changes::change)
            .list();
    for (Change change : abandoned) {
      change
          .correlation()
          .run(() -> log.warn("A reset of account {} was cut off", change.accountId()));
      end(change, Write.Kind.UNKNOWN);
    }
  }

  private boolean settle(Change change, Write.Kind outcome) {
    boolean open =
        jdbc.sql("delete from password_change where account_id = ? and id = ?")
                .params(change.accountId(), change.id())
                .update()
            == 1;
    // A success is true, and revokes every token, also when it comes after being given up on.
    if (outcome == Write.Kind.DONE) {
      tokens.deleteAll(change.accountId());
      outbox.publish(
          new PasswordChanged(change.id(), change.accountId(), change.email(), change.at()),
          change.correlation());
    } else if (open && outcome == Write.Kind.UNKNOWN) {
      tokens.deleteUsed(change.accountId());
      outbox.publish(
          new PasswordUnconfirmed(change.id(), change.accountId(), change.email(), change.at()),
          change.correlation());
    } else if (open) {
      tokens.setUsed(change.accountId(), false);
    }
    return open;
  }

  private boolean insert(Change change) {
    return jdbc.sql(
                """
                insert into password_change (account_id, id, email, correlation_id, begun_at, abandoned_at)
                values (?, ?, ?, ?, ?::timestamptz, now() + make_interval(secs => ?))
                on conflict do nothing
                """)
            .params(change.accountId(), change.id(), change.email(), change.correlation().id())
            .params(change.at().toString(), longestWrite.toSeconds())
            .update()
        == 1;
  }

  private static Change change(ResultSet row, int number) throws SQLException {
    return new Change(
        row.getObject("id", UUID.class),
        row.getString("account_id"),
        row.getString("email"),
        row.getObject("begun_at", OffsetDateTime.class).toInstant(),
        new Correlation(row.getString("correlation_id"), null));
  }

  record Change(UUID id, String accountId, String email, Instant at, Correlation correlation) {}
}
