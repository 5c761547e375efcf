package dev.warren.runtime.consuming;

import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.LongString;
import dev.warren.messages.Subscription;
import dev.warren.runtime.Causes;
import dev.warren.runtime.Ids;
import dev.warren.runtime.Outcome;
import dev.warren.runtime.broker.Outgoing;
import dev.warren.runtime.broker.RetrySchedule;
import dev.warren.runtime.broker.Topology;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes the copy of a delivery that goes to a retry queue or to the dead-letter queue. A deferred
 * message is copied too: handing it back with a nack would count toward the delivery limit.
 */
public final class Moves {
  private static final Logger log = LoggerFactory.getLogger(Moves.class);
  private static final String ATTEMPTS = "warren-attempts";
  public static final String CAUSE = "warren-cause";
  public static final String QUEUE = "warren-queue";
  public static final String DEAD_LETTER_ID = "warren-dead-letter-id";
  public static final String DEAD_AT = "warren-dead-at";
  private static final int MAX_FOREIGN_HEADERS_LENGTH = 8192;

  private final RetrySchedule retries;
  private final Clock clock;
  private final MeterRegistry meters;

  Moves(RetrySchedule retries, Clock clock, Topology topology, MeterRegistry meters) {
    this.retries = retries;
    this.clock = clock;
    this.meters = meters;
    // A rate that starts with its first count would miss that one.
    for (Subscription each : topology.ownSubscriptions()) {
      Stream.of("deferred", "retried", "dead.lettered")
          .forEach(outcome ->
              meters.counter("warren.messages." + outcome, "queue", each.queue()).increment(0));
    }
  }

  /**
   * The copy of a dead letter that goes back to its queue, with all of its attempts ahead of it.
   */
  public static Outgoing afresh(Delivery letter, String queue) {
    Map<String, Object> headers = keptHeaders(letter);
    headers.keySet().removeAll(Set.of(ATTEMPTS, CAUSE, QUEUE, DEAD_LETTER_ID, DEAD_AT));
    return copy(letter, headers, queue);
  }

  public static int attemptsUsed(Delivery delivery) {
    return headersOf(delivery).get(ATTEMPTS) instanceof Number used
        ? Math.max(0, used.shortValue())
        : 0;
  }

  Outgoing copyOf(Verdict verdict, Subscription from) {
    var headers = keptHeaders(verdict.delivery());
    String queue;
    if (verdict.outcome().kind() == Outcome.Kind.DEFERRED) {
      queue = Topology.retryQueue(from, RetrySchedule.DEFERRAL);
      meters.counter("warren.messages.deferred", "queue", from.queue()).increment();
    } else {
      queue = recordFailure(verdict, from, headers);
    }
    return copy(verdict.delivery(), headers, queue);
  }

  private static Outgoing copy(Delivery delivery, Map<String, Object> headers, String queue) {
    // An expiry would let the broker drop the copy, and a user id would make it refuse it.
    var properties =
        delivery.getProperties().builder().headers(headers).expiration(null).userId(null);
    return new Outgoing(Topology.straightTo(queue), properties, delivery.getBody());
  }

  /** Notes the failure in the headers and returns the queue that is next. */
  private String recordFailure(Verdict verdict, Subscription from, Map<String, Object> headers) {
    int attempt = attemptsUsed(verdict.delivery()) + 1;
    String cause = Causes.oneLine(verdict.outcome().cause());
    headers.put(ATTEMPTS, attempt);
    headers.put(CAUSE, cause);
    headers.put(QUEUE, from.queue());

    Optional<Duration> delay =
        verdict.outcome().kind() == Outcome.Kind.FAILED
            ? retries.delayAfter(attempt)
            : Optional.empty();
    String queue =
        delay
            .map(wait -> Topology.retryQueue(from, wait))
            .orElse(Topology.deadLetterQueue(from.service()));
    if (delay.isEmpty()) {
      headers.put(DEAD_LETTER_ID, Ids.next().toString());
      headers.put(DEAD_AT, clock.instant().toString());
    }
    String counter = delay.isEmpty() ? "warren.messages.dead.lettered" : "warren.messages.retried";
    meters.counter(counter, "queue", from.queue()).increment();
    verdict
        .correlation()
        .run(() -> log.warn("Attempt {} failed, to {}: {}", attempt, queue, cause));
    return queue;
  }

  /** Drops the broker's own headers, those that would route a second copy, and outsize ones. */
  private static Map<String, Object> keptHeaders(Delivery delivery) {
    var kept = new HashMap<>(headersOf(delivery));
    kept.keySet()
        .removeIf(name -> name.startsWith("x-") || name.equals("CC") || name.equals("BCC"));
    // Only of plain values does the text tell the size, and all headers must fit one frame.
    kept.values()
        .removeIf(value ->
            !(value instanceof LongString || value instanceof Number || value instanceof Boolean));
    if (kept.toString().length() > MAX_FOREIGN_HEADERS_LENGTH) {
      kept.clear();
      kept.put(ATTEMPTS, attemptsUsed(delivery));
    }
    return kept;
  }

  private static Map<String, Object> headersOf(Delivery delivery) {
    return requireNonNullElse(delivery.getProperties().getHeaders(), Map.of());
  }
}
