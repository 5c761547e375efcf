package dev.warren.runtime.database;

import static java.util.Objects.requireNonNull;

import dev.warren.runtime.Dependency;
import dev.warren.runtime.work.BusyException;
import java.util.function.Supplier;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.retry.support.RetryTemplate;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** The service's database: its transactions, and whether it is there. */
public final class Database {
  private static final RetryTemplate ON_DEADLOCK =
      RetryTemplate.builder()
          .maxAttempts(4)
          .uniformRandomBackoff(5, 50)
          .retryOn(ConcurrencyFailureException.class)
          .build();

  private final TransactionTemplate transactions;
  private final Dependency dependency;

  Database(TransactionTemplate transactions, JdbcClient jdbc) {
    this.transactions = transactions;
    this.dependency = new Dependency("database", () -> requireWritable(jdbc));
  }

  /** Runs work in one transaction, and again from the start if it lost a deadlock. */
  public <T> T inTransaction(Supplier<T> work) {
    return ON_DEADLOCK.execute(_ -> requireNonNull(transactions.execute(_ -> work.get())));
  }

  /** Runs an action once the current transaction has committed. */
  public static void afterCommit(Runnable action) {
    TransactionSynchronizationManager.registerSynchronization(
        new TransactionSynchronization() {
          @Override
          public void afterCommit() {
            action.run();
          }
        });
  }

  /**
   * Throws {@link BusyException} while a known outage lasts, in place of waiting for a connection.
   */
  public void requireUp() {
    if (dependency.isDown()) {
      throw unreachable();
    }
  }

  static BusyException unreachable() {
    return new BusyException("the database is unreachable");
  }

  public Dependency dependency() {
    return dependency;
  }

  /** A standby answers queries during a failover, but is of no use. */
  private static void requireWritable(JdbcClient jdbc) {
    if (jdbc.sql("show transaction_read_only").query(String.class).single().equals("on")) {
      throw new IllegalStateException("the database is read-only");
    }
  }
}
