package dev.warren.runtime;

import java.util.Map;

/** The dead-letter queues of all services. */
public interface DeadLetters {
  /** How many messages each holds, by the queue's name. */
  Map<String, Long> counts();
}
