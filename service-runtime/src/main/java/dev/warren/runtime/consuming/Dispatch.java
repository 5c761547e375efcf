package dev.warren.runtime.consuming;

import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.Delivery;
import dev.warren.messages.Subscription;
import dev.warren.runtime.Causes;
import dev.warren.runtime.Correlation;
import dev.warren.runtime.Dependency;
import dev.warren.runtime.Envelope;
import dev.warren.runtime.ExternalHandler;
import dev.warren.runtime.HopelessMessageException;
import dev.warren.runtime.Outcome;
import dev.warren.runtime.broker.RetrySchedule;
import dev.warren.runtime.json.CloudEvent;
import dev.warren.runtime.work.Bisection;
import dev.warren.runtime.work.BusyException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a batch of deliveries, gives it to its handler, and finds an outcome for each. */
final class Dispatch<T> {
  private static final Logger log = LoggerFactory.getLogger(Dispatch.class);

  private final Subscription subscription;
  private final String type;
  private final Function<byte[], CloudEvent<T>> reader;
  private final ExternalHandler<T> handler;
  private final List<Dependency> dependencies;
  private final RetrySchedule retries;
  private final Clock clock;

  Dispatch(
      Subscription subscription,
      Class<T> messageType,
      ExternalHandler<T> handler,
      Dependency database,
      RetrySchedule retries,
      Clock clock) {
    this.clock = clock;
    this.subscription = subscription;
    this.type = subscription.route().key();
    this.reader = CloudEvent.reader(messageType);
    this.handler = handler;
    this.dependencies =
        Stream.concat(Stream.of(database), handler.dependencies().stream()).toList();
    this.retries = retries;
  }

  Subscription subscription() {
    return subscription;
  }

  OptionalInt reservedThreads() {
    return handler.reservedThreads();
  }

  boolean isPaused() {
    return dependencies.stream().anyMatch(Dependency::isDown);
  }

  List<Verdict> handle(List<Delivery> batch) {
    var verdicts = new ArrayList<Verdict>(batch.size());
    var readable = new ArrayList<Delivery>(batch.size());
    var envelopes = new ArrayList<Envelope<T>>(batch.size());
    for (Delivery delivery : batch) {
      try {
        envelopes.add(open(delivery));
        readable.add(delivery);
      } catch (RuntimeException e) {
        verdicts.add(Verdict.unopened(delivery, Outcome.hopeless(causeOf(e))));
      }
    }
    if (!envelopes.isEmpty()) {
      List<Outcome> outcomes =
          Bisection.run(envelopes, handler::handle, this::blameless, this::guilty);
      for (int i = 0; i < outcomes.size(); i++) {
        verdicts.add(new Verdict(readable.get(i), envelopes.get(i).correlation(), outcomes.get(i)));
      }
    }
    return verdicts;
  }

  private Envelope<T> open(Delivery delivery) {
    CloudEvent<T> event = reader.apply(delivery.getBody());
    var correlation = Correlation.of(event.correlationid(), event.traceparent());
    int attempt = Moves.attemptsUsed(delivery) + 1;
    correlation.run(() -> log.info("Handling {} {}, attempt {}", type, event.id(), attempt));
    return new Envelope<>(
        requireNonNullElse(event.source(), ""),
        event.id(),
        event.publishedAt().orElseGet(clock::instant),
        correlation,
        attempt,
        retries.delayAfter(attempt).isEmpty(),
        event.data());
  }

  private Optional<Outcome> blameless(Throwable failure) {
    boolean blameless =
        !(failure instanceof HopelessMessageException)
            && (failure instanceof BusyException
                || Thread.currentThread().isInterrupted()
                || dependencies.stream().anyMatch(Dependency::confirmOutage));
    return blameless ? Optional.of(Outcome.DEFERRED) : Optional.empty();
  }

  private Outcome guilty(Envelope<T> envelope, Throwable failure) {
    if (failure instanceof HopelessMessageException) {
      return Outcome.hopeless(causeOf(failure));
    }
    envelope.correlation().run(() -> log.error("The handler of {} threw", type, failure));
    return Outcome.failed(causeOf(failure));
  }

  private static String causeOf(Throwable failure) {
    return failure instanceof HopelessMessageException
        ? String.valueOf(failure.getMessage())
        : Causes.describe(failure);
  }
}
