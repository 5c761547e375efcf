package dev.warren.notification.sending;

import static java.util.Objects.requireNonNull;

import dev.warren.notification.history.Notification;
import dev.warren.notification.smtp.Reply;
import dev.warren.runtime.Spans;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.opentelemetry.api.trace.SpanKind;
import java.time.Clock;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.springframework.stereotype.Component;

/** What is measured of mail. */
@Component
class MailMeters {
  private static final Duration[] BOUNDS =
      LongStream.of(10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 15_000, 60_000, 300_000, 1_800_000)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);

  private final Map<Notification.Status, Counter> results =
      new EnumMap<>(Notification.Status.class);
  private final Timer smtp;
  private final Timer orderToMail;
  private final Spans spans;
  private final Clock clock;

  MailMeters(MeterRegistry meters, Spans spans, Clock clock) {
    this.spans = spans;
    this.clock = clock;
    for (Notification.Status status : Notification.Status.values()) {
      results.put(status, meters.counter("warren.mail.results", "status", status.name()));
    }
    smtp = Timer.builder("warren.smtp").serviceLevelObjectives(BOUNDS).register(meters);
    orderToMail =
        Timer.builder("warren.order.to.mail").serviceLevelObjectives(BOUNDS).register(meters);
  }

  void count(Notification.Status status) {
    requireNonNull(results.get(status)).increment();
  }

  /** Times one try at handing a mail over. */
  Reply measure(Mail mail, Supplier<Reply> sending) {
    Spans.Open span =
        spans.start("smtp " + mail.draft().template(), SpanKind.CLIENT, mail.cause().correlation());
    Reply reply = smtp.record(sending);
    span.end(!reply.isAccepted());
    if (reply.isAccepted() && mail.orderedAt() != null) {
      orderToMail.record(Duration.between(mail.orderedAt(), clock.instant()));
    }
    return reply;
  }
}
