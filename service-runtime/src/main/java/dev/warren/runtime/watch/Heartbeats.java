package dev.warren.runtime.watch;

import dev.warren.messages.Heartbeat;
import dev.warren.runtime.Envelope;
import dev.warren.runtime.Handler;
import dev.warren.runtime.Outbox;
import dev.warren.runtime.ServiceName;
import dev.warren.runtime.database.Database;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.List;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;

/**
 * Sends the service a message through its whole path, once for all instances, and notes its
 * arrival.
 */
class Heartbeats implements Handler<Heartbeat> {
  private final JdbcClient jdbc;
  private final Database database;
  private final Outbox outbox;
  private final ServiceName service;
  private final Duration interval;
  private final Clock clock;
  private volatile Instant lastArrival;

  Heartbeats(
      JdbcClient jdbc,
      Database database,
      Outbox outbox,
      ServiceName service,
      Clock clock,
      MeterRegistry meters,
      @Value("${heartbeat.interval}") Duration interval) {
    this.jdbc = jdbc;
    this.database = database;
    this.outbox = outbox;
    this.service = service;
    this.interval = interval;
    this.clock = clock;
    this.lastArrival = clock.instant();
    Gauge.builder("warren.heartbeat.age.seconds", this::ageSeconds).register(meters);
  }

  long ageSeconds() {
    return Math.max(0, Duration.between(lastArrival, clock.instant()).toSeconds());
  }

  /** While one is on its way, another goes only now and then, so that an outage piles none up. */
  @Scheduled(
      fixedRateString = "${heartbeat.interval}",
      initialDelayString = "${heartbeat.interval}")
  void send() {
    database.requireUp();
    database.inTransaction(() -> {
      int due =
          jdbc.sql(
                  """
                  update runtime.heartbeat set sent_at = now()
                  where only_row and sent_at < now() - make_interval(secs => ?) * case when arrived_at < sent_at then 20 else 0.9 end
                  """)
              .param(interval.toMillis() / 1000.0)
              .update();
      if (due > 0) {
        outbox.publish(new Heartbeat(service.value()));
      }
      return due;
    });
    // Another instance may have taken the last one.
    note(jdbc.sql("select arrived_at from runtime.heartbeat where only_row"));
  }

  @Override
  public void handle(List<Envelope<Heartbeat>> batch) {
    note(
        jdbc.sql(
            "update runtime.heartbeat set arrived_at = now() where only_row returning arrived_at"));
  }

  @Override
  public boolean toleratesDuplicates() {
    return true;
  }

  private synchronized void note(JdbcClient.StatementSpec arrival) {
    lastArrival =
        Collections.max(
            List.of(lastArrival, arrival.query(OffsetDateTime.class).single().toInstant()));
  }
}
