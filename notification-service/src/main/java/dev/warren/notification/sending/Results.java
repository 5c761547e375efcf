package dev.warren.notification.sending;

import dev.warren.messages.notification.NotificationFailed;
import dev.warren.notification.history.Notification;
import dev.warren.notification.smtp.MailServer;
import dev.warren.notification.smtp.Receipt;
import dev.warren.notification.suppression.Suppressions;
import dev.warren.runtime.Causes;
import dev.warren.runtime.Outbox;
import dev.warren.runtime.database.Columns;
import dev.warren.runtime.database.Database;
import dev.warren.runtime.database.GroupCommit;
import dev.warren.runtime.json.Json;
import dev.warren.runtime.work.Phase;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Writes what became of mails, for all connections in one commit, and ends their claims. */
@Component
class Results extends GroupCommit<Results.Result, Boolean> {
  private static final Logger log = LoggerFactory.getLogger(Results.class);
  private static final Duration REST_WHILE_UNWRITTEN = Duration.ofMillis(250);
  private static final int MAX_ATTEMPTS_KEPT = 50;

  private final JdbcClient jdbc;
  private final Database database;
  private final Outbox outbox;
  private final Suppressions suppressions;
  private final AtomicInteger senders = new AtomicInteger();
  private final UUID instance;
  private final int connections;

  Results(
      JdbcClient jdbc,
      Database database,
      Outbox outbox,
      Leases leases,
      Suppressions suppressions,
      List<MailServer> servers) {
    super("mail-results", Phase.RECORDING, database);
    this.suppressions = suppressions;
    this.jdbc = jdbc;
    this.database = database;
    this.outbox = outbox;
    this.instance = leases.instance();
    this.connections = servers.stream().mapToInt(MailServer::connections).max().orElseThrow();
  }

  void record(Result result) {
    commit(result);
  }

  /** Begins to record that a mail was sent. */
  Receipt recordSent(Result result) {
    return new Sent(result);
  }

  /** Runs a loop that sends mails, for whose results a commit may then wait briefly. */
  <T> T whileSending(Supplier<T> loop) {
    senders.incrementAndGet();
    try {
      return loop.get();
    } finally {
      senders.decrementAndGet();
    }
  }

  @Override
  protected int underWay() {
    return Math.min(senders.get(), connections);
  }

  @Override
  protected List<Boolean> write(List<Result> batch) {
    // One statement is a transaction of its own; only an event needs the round trip of a commit.
    boolean hasEvent = batch.stream().anyMatch(Result::isFailure);
    Set<UUID> written =
        hasEvent ? database.inTransaction(() -> updateAndPublish(batch)) : update(batch);
    return batch.stream().map(result -> written.contains(result.id())).toList();
  }

  private Set<UUID> updateAndPublish(List<Result> batch) {
    Set<UUID> written = update(batch);
    for (Result result : batch) {
      if (result.isFailure() && written.contains(result.id())) {
        Mail mail = result.mail();
        if (result.mailboxUnknown()) {
          suppressions.addUnknown(mail.draft().to().address(), result.id());
        }
        outbox.publish(
            new NotificationFailed(result.id(), mail.topic().orderId(), mail.draft().template()),
            mail.cause().correlation());
      }
    }
    return written;
  }

  /**
   * That a mail was sent is true whoever holds it by now; anything else needs the claim. With
   * {@code <>} in place of {@code is distinct from}, the planner would walk the whole index of
   * unsent mails.
   */
  private Set<UUID> update(List<Result> batch) {
    return jdbc.sql(
            """
            update notification
            set status = result.status, claimed_by = null, claimed_until = null,
                retry_at = result.retry_at,
                attempts = case when jsonb_array_length(attempts) < ? then attempts
                                else attempts - 0 end || result.added
            from unnest(?::uuid[], ?::text[], ?::jsonb[], ?::timestamptz[])
              as result (id, status, added, retry_at)
            where notification.id = result.id and notification.status is distinct from 'SENT'
              and (result.status = 'SENT' or claimed_by = ?)
            returning notification.id
            """)
        .param(MAX_ATTEMPTS_KEPT)
        .param(Columns.of(batch, Result::id))
        .param(Columns.of(batch, Result::status))
        .param(Columns.of(batch, result -> Json.TOLERANT.writeValueAsString(result.attempts())))
        .param(Columns.of(batch, Result::retryAt))
        .param(instance)
        .query((row, _) -> row.getObject(1, UUID.class))
        .set();
  }

  private boolean restUnlessStopping() {
    try {
      return !rest(REST_WHILE_UNWRITTEN);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** A sent mail that is not recorded goes again, so a commit that fails is tried anew. */
  private final class Sent implements Receipt {
    private final Result result;
    private volatile CompletableFuture<Boolean> commit;

    Sent(Result result) {
      this.result = result;
      this.commit = submit(result);
    }

    @Override
    public boolean isWrittenWithin(Duration time) {
      try {
        commit.get(time.toNanos(), TimeUnit.NANOSECONDS);
        return true;
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
        return false;
      } catch (ExecutionException | TimeoutException _) {
        return false;
      }
    }

    @Override
    public synchronized void awaitWritten() {
      for (int tries = 1; ; tries++) {
        try {
          commit.join();
          return;
        } catch (CompletionException e) {
          if (tries == 1) {
            log.warn(
                "Notification {} was sent and waits to be recorded: {}",
                result.id(),
                Causes.describe(e));
          }
          if (!restUnlessStopping()) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
          }
          commit = submit(result);
        }
      }
    }
  }

  record Result(
      UUID id,
      Mail mail,
      Notification.Status status,
      List<Notification.Attempt> attempts,
      boolean mailboxUnknown,
      @Nullable Instant retryAt) {
    boolean isFailure() {
      return status == Notification.Status.FAILED;
    }
  }
}
