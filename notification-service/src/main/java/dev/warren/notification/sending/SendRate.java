package dev.warren.notification.sending;

import dev.warren.runtime.Causes;
import dev.warren.runtime.Dependency;
import dev.warren.runtime.Rate;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Holds all instances to {@code MAIL_RATE}. A rate of n in a period is n turns in the database,
 * each of which rests for that period after a mail. Unlike a token bucket, that never lets the mail
 * server see more than n in any such period.
 */
@Component
class SendRate {
  private static final int MAX_TURNS = 1_000_000;
  // A mail sits out a wait up to this. A longer one pauses the queues.
  private static final Duration SHORT_WAIT = Duration.ofSeconds(2);
  private static final Duration MIN_WAIT = Duration.ofMillis(20);
  private static final Logger log = LoggerFactory.getLogger(SendRate.class);

  private final Dependency allowance = new Dependency("allowance of mail", this::requireRoom);
  private final JdbcClient jdbc;
  private final boolean capped;
  private final long periodSeconds;
  private final int turns;

  SendRate(@Value("${mail.rate:}") String setting, JdbcClient jdbc) {
    this.jdbc = jdbc;
    this.capped = !setting.isBlank();
    Rate rate = capped ? Rate.valueOf(setting) : new Rate(0, Duration.ZERO);
    if (rate.count() > MAX_TURNS) {
      throw new IllegalArgumentException(
          "MAIL_RATE can count up to " + MAX_TURNS + "; choose a shorter period");
    }
    this.periodSeconds = rate.period().toSeconds();
    this.turns = rate.count();
    if (capped) {
      jdbc.sql("insert into send_turn (number) select generate_series(1, ?) on conflict do nothing")
          .param(turns)
          .update();
      jdbc.sql("delete from send_turn where number > ?").param(turns).update();
    }
  }

  /** Counts as down while it is spent, so that mail waits in its queue and health says why. */
  @Bean("mailAllowance")
  Dependency dependency() {
    return allowance;
  }

  boolean isCapped() {
    return capped;
  }

  /** Sends in a turn of its own, or else is empty: no turn came free soon enough. */
  <T> Optional<T> inTurn(Supplier<T> sending) {
    if (!capped) {
      return Optional.of(sending.get());
    }
    return awaitTurn()
        .map(turn -> {
          try {
            return sending.get();
          } finally {
            end(turn);
          }
        });
  }

  private Optional<Integer> awaitTurn() {
    long deadline = System.nanoTime() + 3 * SHORT_WAIT.toNanos();
    while (System.nanoTime() - deadline < 0 && !Thread.currentThread().isInterrupted()) {
      Optional<Integer> turn = take();
      if (turn.isPresent()) {
        return turn;
      }
      Duration wait = untilNextTurn();
      if (wait.compareTo(SHORT_WAIT) > 0 && allowance.confirmOutage()) {
        break;
      }
      LockSupport.parkNanos(Math.clamp(wait.toNanos(), MIN_WAIT.toNanos(), SHORT_WAIT.toNanos()));
    }
    return Optional.empty();
  }

  /** The turn of an instance that dies comes free by itself. */
  private Optional<Integer> take() {
    return jdbc.sql(
            """
            update send_turn set used_at = clock_timestamp(), busy_until = now() + interval '1 minute'
            where number = (
              select number from send_turn
              where used_at <= now() - make_interval(secs => ?) and (busy_until is null or busy_until < now())
              order by used_at limit 1 for update skip locked)
            returning number
            """)
        .param(periodSeconds)
        .query(Integer.class)
        .optional();
  }

  /** A failure here must not hide what became of the mail. */
  private void end(int turn) {
    try {
      jdbc.sql(
              "update send_turn set used_at = clock_timestamp(), busy_until = null where number = ?")
          .param(turn)
          .update();
    } catch (DataAccessException e) {
      log.warn("A turn of MAIL_RATE stays taken for a minute: {}", Causes.describe(e));
    }
  }

  private Duration untilNextTurn() {
    return Duration.ofMillis(
            jdbc.sql(
                    "select (extract(epoch from min(used_at) - now()) * 1000)::bigint from send_turn")
                .query(Long.class)
                .single())
        .plusSeconds(periodSeconds);
  }

  private void requireRoom() {
    if (capped && untilNextTurn().compareTo(SHORT_WAIT) > 0) {
      throw new IllegalStateException("MAIL_RATE is reached");
    }
  }
}
