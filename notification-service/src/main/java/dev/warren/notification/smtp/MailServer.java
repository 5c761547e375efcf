package dev.warren.notification.smtp;

import dev.warren.notification.compose.Letter;
import dev.warren.notification.compose.Sender;
import dev.warren.runtime.Dependency;
import dev.warren.runtime.work.BusyException;
import jakarta.mail.Session;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.pool2.BasePooledObjectFactory;
import org.apache.commons.pool2.PooledObject;
import org.apache.commons.pool2.impl.DefaultPooledObject;
import org.apache.commons.pool2.impl.GenericObjectPool;
import org.apache.commons.pool2.impl.GenericObjectPoolConfig;
import org.jspecify.annotations.Nullable;
import org.springframework.retry.support.RetryTemplate;

/** The mail server, reached through a pool of kept connections. */
public class MailServer implements AutoCloseable {
  /** Names the instance that carries reset links and nothing else. */
  public static final String FOR_RESET_LINKS = "resetMailServer";

  private static final Duration IDLE_LIMIT = Duration.ofSeconds(30);

  private static final RetryTemplate ONCE_MORE_IF_STALE =
      RetryTemplate.builder().maxAttempts(2).noBackoff().retryOn(StaleConnection.class).build();

  private final ScheduledThreadPoolExecutor writeTimer = new ScheduledThreadPoolExecutor(1);
  private final Dependency dependency;
  private final Lane lane;
  private final GenericObjectPool<SmtpConnection> pool;
  private final String sender;
  private final Embargo embargo;

  MailServer(Lane lane, SmtpSettings settings, Sender sender, Clock clock) {
    this.lane = lane;
    this.dependency = new Dependency(lane.name(), this::probe);
    this.sender = sender.address();
    this.embargo = new Embargo(clock);
    writeTimer.setRemoveOnCancelPolicy(true);
    // Every write sets a timeout. With this task always due first, none of them wakes the timer.
    var _ = writeTimer.scheduleAtFixedRate(() -> {}, 1, 1, TimeUnit.SECONDS);
    var limits = new GenericObjectPoolConfig<SmtpConnection>();
    limits.setMaxTotal(lane.connections());
    limits.setMaxIdle(lane.connections());
    limits.setFairness(true);
    limits.setMinEvictableIdleDuration(IDLE_LIMIT);
    limits.setTimeBetweenEvictionRuns(IDLE_LIMIT.dividedBy(3));
    limits.setNumTestsPerEvictionRun(lane.connections());
    limits.setJmxEnabled(false);
    Session session = SmtpSessions.create(settings, sender, writeTimer);
    pool = new GenericObjectPool<>(new Connections(session, settings), limits);
  }

  public Dependency dependency() {
    return dependency;
  }

  public int connections() {
    return lane.connections();
  }

  public boolean isForResetLinks() {
    return lane.carriesSecrets();
  }

  /** For one thread's mails. The caller must close it. */
  public Line line() {
    return new Line();
  }

  @Override
  public void close() {
    pool.close();
    writeTimer.shutdownNow();
  }

  private void probe() throws IOException {
    Optional<String> cause = embargo.cause();
    if (cause.isPresent()) {
      throw new IOException(cause.get());
    }
    SmtpConnection connection = borrow();
    try {
      Reply reply = talk(connection, () -> connection.rehearse(sender));
      if (!reply.isAccepted()) {
        throw new IOException(reply.words());
      }
    } finally {
      giveBack(connection);
    }
  }

  private Reply talk(SmtpConnection connection, Supplier<Reply> conversation) {
    return ONCE_MORE_IF_STALE.execute(_ -> {
      boolean kept = connection.isKept();
      Reply answer = conversation.get();
      if (kept && answer.isConnectionLost()) {
        throw new StaleConnection();
      }
      return lane.carriesSecrets() ? answer.asSecret() : answer;
    });
  }

  /** A closed one is dropped, so that the next mail or probe finds a live one if there is any. */
  private void giveBack(SmtpConnection connection) {
    try {
      if (connection.isKept()) {
        pool.returnObject(connection);
      } else {
        pool.invalidateObject(connection);
      }
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  private SmtpConnection borrow() {
    try {
      return pool.borrowObject();
    } catch (Exception _) {
      // A connection is opened only on use, so nothing but an interrupt or a closed pool gets here.
      throw new BusyException("the service is shutting down");
    }
  }

  /** Sends mails in a row. It keeps a connection only while the next mail has begun on it. */
  public final class Line implements AutoCloseable {
    private @Nullable SmtpConnection held;

    private Line() {}

    /**
     * Hands a mail over. If it is accepted, its connection sends the content of no other until the
     * receipt is written, so a crash can repeat at most one mail for each connection.
     *
     * @param next the recipient of the mail that is to follow at once. If another follows, or none,
     *     that costs the connection
     */
    public Reply send(Letter letter, @Nullable String next, Function<Reply, Receipt> onAccepted) {
      SmtpConnection connection = held != null ? held : borrow();
      held = connection;
      // With others waiting, the connection must come free after each mail.
      String ahead = pool.getNumWaiters() == 0 ? next : null;
      Reply reply = talk(connection, () -> connection.send(letter, ahead));
      if (reply.isAccepted()) {
        connection.holdNextMailFor(onAccepted.apply(reply));
      }
      if (!connection.hasBegunNext()) {
        held = null;
        giveBack(connection);
      }
      embargo.observe(letter.recipient(), reply);
      return reply;
    }

    @Override
    public void close() {
      SmtpConnection connection = held;
      held = null;
      if (connection != null) {
        connection.hangUp();
        giveBack(connection);
      }
    }
  }

  /**
   * A set of connections.
   *
   * @param carriesSecrets whether the server's replies must be withheld, as they may quote a mail
   */
  record Lane(String name, int connections, boolean carriesSecrets) {}

  /** The server had dropped a kept connection, as servers do when it is idle or much used. */
  private static final class StaleConnection extends RuntimeException {}

  private static final class Connections extends BasePooledObjectFactory<SmtpConnection> {
    private final Session session;
    private final SmtpSettings settings;

    Connections(Session session, SmtpSettings settings) {
      this.session = session;
      this.settings = settings;
    }

    @Override
    public SmtpConnection create() {
      return new SmtpConnection(session, settings);
    }

    @Override
    public PooledObject<SmtpConnection> wrap(SmtpConnection connection) {
      return new DefaultPooledObject<>(connection);
    }

    @Override
    public void destroyObject(PooledObject<SmtpConnection> pooled) {
      pooled.getObject().hangUp();
      // Its place in the pool comes free after this, and its successor knows of no receipt.
      pooled.getObject().awaitLastReceipt();
    }
  }
}
