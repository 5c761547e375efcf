package dev.warren.runtime.consuming;

import com.rabbitmq.client.Delivery;
import dev.warren.runtime.Correlation;
import dev.warren.runtime.Outcome;

/** A delivery and what is to become of it. */
record Verdict(Delivery delivery, Correlation correlation, Outcome outcome) {

  /** For a delivery whose body was not, or could not be, read. */
  static Verdict unopened(Delivery delivery, Outcome outcome) {
    var correlation = Correlation.of(delivery.getProperties().getCorrelationId(), null);
    return new Verdict(delivery, correlation, outcome);
  }

  Verdict with(Outcome other) {
    return new Verdict(delivery, correlation, other);
  }

  boolean isDone() {
    return outcome.kind() == Outcome.Kind.DONE;
  }

  long tag() {
    return delivery.getEnvelope().getDeliveryTag();
  }
}
