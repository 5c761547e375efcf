package dev.warren.runtime;

import java.util.Optional;
import java.util.UUID;

/** What services may ask about dead letters. */
public interface DeadLetters {
  long countInAllServices();

  /** A dead letter of this service that is about the order. It may take a scan of the queue. */
  Optional<Blocker> blockerOf(UUID orderId);
}
