package dev.warren.runtime.deadletter;

import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.ShutdownSignalException;
import dev.warren.runtime.ServiceName;
import dev.warren.runtime.broker.Broker;
import dev.warren.runtime.broker.BrokerAdmin;
import dev.warren.runtime.broker.Topology;
import dev.warren.runtime.work.BusyException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import javax.sql.DataSource;
import org.springframework.amqp.AmqpException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Lets one scan run at a time across instances: a second would not see what the first holds. */
final class Scans {
  private static final Duration TIME_TO_WAIT = Duration.ofSeconds(25);
  private static final Duration TIME_TO_RETURN = Duration.ofSeconds(10);
  private static final long POLL_MILLIS = 20;

  // Only one thread of an instance waits with a connection in hand.
  private final ReentrantLock turn = new ReentrantLock(true);
  private final DataSource connections;
  private final Broker broker;
  private final BrokerAdmin admin;
  private final String queue;

  Scans(DataSource connections, Broker broker, BrokerAdmin admin, ServiceName service) {
    this.connections = connections;
    this.broker = broker;
    this.admin = admin;
    this.queue = Topology.deadLetterQueue(service.value());
  }

  long depth() {
    return admin.depthOf(queue);
  }

  /** Reads the queue, and then acts while its letters are still held. */
  <T> T run(BiConsumer<DeadLetter, Delivery> visitor, Function<Scan, T> action) {
    try {
      if (!turn.tryLock(TIME_TO_WAIT.toSeconds(), TimeUnit.SECONDS)) {
        throw busy();
      }
      try (Connection connection = connections.getConnection()) {
        var session = JdbcClient.create(new SingleConnectionDataSource(connection, true));
        if (!within(TIME_TO_WAIT, () -> lock(session, "pg_try_advisory_lock"))) {
          throw busy();
        }
        try {
          return scan(visitor, action);
        } finally {
          lock(session, "pg_advisory_unlock");
        }
      } finally {
        turn.unlock();
      }
    } catch (SQLException _) {
      throw new BusyException("the database did not answer");
    } catch (IOException | UncheckedIOException | AmqpException | ShutdownSignalException _) {
      throw new BusyException("the broker is unreachable");
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new BusyException("the service is shutting down");
    }
  }

  private <T> T scan(BiConsumer<DeadLetter, Delivery> visitor, Function<Scan, T> action)
      throws IOException, InterruptedException {
    long depth = depth();
    var scan = new Scan(broker.openConsumingChannel(), queue);
    try (scan) {
      scan.read(depth, visitor);
      return action.apply(scan);
    } finally {
      // The broker takes the letters back in its own time, and the next scan must find them.
      within(TIME_TO_RETURN, () -> admin.consumersOf(queue) == 0 && depth() >= scan.held());
    }
  }

  private static boolean lock(JdbcClient session, String function) {
    return session
        .sql("select " + function + "(hashtext('dead letters'))")
        .query(Boolean.class)
        .single();
  }

  private static boolean within(Duration time, BooleanSupplier condition)
      throws InterruptedException {
    long deadline = System.nanoTime() + time.toNanos();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0) {
        return false;
      }
      Thread.sleep(POLL_MILLIS);
    }
    return true;
  }

  private static BusyException busy() {
    return new BusyException("another request is reading the dead letters");
  }
}
