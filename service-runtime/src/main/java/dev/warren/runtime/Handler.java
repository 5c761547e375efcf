package dev.warren.runtime;

import java.util.List;

/**
 * Handles one type of message inside a database transaction. Its writes, the duplicate check and
 * what it publishes commit together; the ack comes after.
 *
 * <p>If it throws, the batch is split until the guilty message stands alone. That one is retried
 * with growing delays, or dead-lettered at once for a {@link HopelessMessageException}.
 */
public interface Handler<T> {

  /** Handles whatever has queued up: at least one message, in order of arrival. */
  void handle(List<Envelope<T>> batch);

  /**
   * Whether a repeated message does no harm, as with a guarded state change. Otherwise the runtime
   * records each message's id and passes it on only once.
   */
  default boolean toleratesDuplicates() {
    return false;
  }
}
