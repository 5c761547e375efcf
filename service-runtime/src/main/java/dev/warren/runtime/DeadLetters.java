package dev.warren.runtime;

import java.util.Optional;
import java.util.UUID;

/** What services may ask about dead letters. */
public interface DeadLetters {
  long countInAllServices();

  /**
   * The dead letter about the order from one of this service's queues. It may take a scan of the
   * queue.
   */
  Optional<Blocker> blockerOf(UUID orderId, String queue);
}
