package dev.warren.runtime;

/** Publishes messages as part of the caller's transaction: both happen, or neither. */
public interface Outbox {

  /**
   * Publishes a message that continues the given work, such as one message of a batch.
   *
   * @throws IllegalStateException outside a transaction
   */
  void publish(Record message, Correlation correlation);

  /** Publishes a message under the correlation of the current request. */
  default void publish(Record message) {
    publish(message, Correlation.current());
  }
}
