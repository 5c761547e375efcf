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
import dev.warren.runtime.Spans;
import dev.warren.runtime.broker.Bundles;
import dev.warren.runtime.broker.RetrySchedule;
import dev.warren.runtime.json.CloudEvent;
import dev.warren.runtime.json.UnreadableMessageException;
import dev.warren.runtime.work.Bisection;
import dev.warren.runtime.work.BusyException;
import io.opentelemetry.api.trace.SpanKind;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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
  private final Spans spans;
  private volatile Instant lastPublished = Instant.EPOCH;
  private volatile Time lastTime = new Time(null, Optional.empty());

  Dispatch(
      Subscription subscription,
      Class<T> messageType,
      ExternalHandler<T> handler,
      Dependency database,
      Tools tools) {
    this.clock = tools.clock();
    this.spans = tools.spans();
    this.subscription = subscription;
    this.type = subscription.route().key();
    this.reader = CloudEvent.reader(messageType);
    this.handler = handler;
    this.dependencies =
        Stream.concat(Stream.of(database), handler.dependencies().stream()).toList();
    this.retries = tools.retries();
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

  /** When the last message that this instance took was published. */
  Instant lastPublished() {
    return lastPublished;
  }

  List<Verdict> handle(List<Delivery> delivered) {
    List<Delivery> batch =
        subscription.takesBundles()
            ? delivered.stream().map(Bundles::unpack).flatMap(List::stream).toList()
            : delivered;
    var verdicts = new ArrayList<Verdict>(batch.size());
    var opened = new ArrayList<Opened<T>>(batch.size());
    for (Delivery delivery : batch) {
      try {
        opened.add(open(delivery));
      } catch (UnreadableMessageException e) {
        verdicts.add(Verdict.unopened(delivery, handler.unreadable(e)));
      } catch (RuntimeException e) {
        verdicts.add(Verdict.unopened(delivery, Outcome.hopeless(causeOf(e))));
      }
    }
    if (!opened.isEmpty()) {
      lastPublished = opened.getLast().envelope().time();
      List<Outcome> outcomes =
          Bisection.run(
              opened.stream().map(Opened::envelope).toList(),
              handler::handle,
              this::blameless,
              this::guilty);
      for (int i = 0; i < outcomes.size(); i++) {
        Opened<T> each = opened.get(i);
        var verdict = new Verdict(each.delivery(), each.envelope().correlation(), outcomes.get(i));
        each.span().end(!verdict.isDone());
        verdicts.add(verdict);
      }
    }
    return verdicts;
  }

  /**
   * An unreadable message may go back: a later release may read it, and else it only dies again.
   */
  Optional<String> objectionToReplay(byte[] body, Instant oldestRemembered) {
    try {
      Envelope<T> message = envelopeOf(reader.apply(body), Correlation.current(), 1);
      return message.time().isBefore(oldestRemembered)
          ? Optional.of("It is older than RETENTION_MAIL, so a repeat would not be noticed")
          : handler.staleBecause(message);
    } catch (HopelessMessageException _) {
      return Optional.empty();
    }
  }

  private Opened<T> open(Delivery delivery) {
    CloudEvent<T> event = reader.apply(delivery.getBody());
    Spans.Open span =
        spans.start(
            "process " + type,
            SpanKind.CONSUMER,
            Correlation.of(event.correlationid(), event.traceparent()));
    int attempt = Moves.attemptsUsed(delivery) + 1;
    span.correlation().run(() -> log.info("Handling {} {}, attempt {}", type, event.id(), attempt));
    return new Opened<>(delivery, envelopeOf(event, span.correlation(), attempt), span);
  }

  private Envelope<T> envelopeOf(CloudEvent<T> event, Correlation correlation, int attempt) {
    return new Envelope<>(
        requireNonNullElse(event.source(), ""),
        event.id(),
        timeOf(event.time()),
        correlation,
        attempt,
        retries.delayAfter(attempt).orElse(null),
        event.data());
  }

  /** The messages of one transaction have one time, and reading it costs as much as their JSON. */
  private Instant timeOf(@Nullable String text) {
    Time last = lastTime;
    if (!Objects.equals(text, last.text())) {
      last = new Time(text, CloudEvent.timeOf(text));
      lastTime = last;
    }
    return last.instant().orElseGet(clock::instant);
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

  /** What every dispatch needs. */
  record Tools(RetrySchedule retries, Clock clock, Spans spans) {}

  private record Opened<T>(Delivery delivery, Envelope<T> envelope, Spans.Open span) {}

  private record Time(@Nullable String text, Optional<Instant> instant) {}
}
