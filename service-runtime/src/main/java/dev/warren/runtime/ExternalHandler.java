package dev.warren.runtime;

import dev.warren.runtime.json.UnreadableMessageException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Handles one type of message by calling something outside the database, so no transaction is held
 * open for it. It sees duplicates and must make them harmless itself.
 */
public interface ExternalHandler<T> {

  /** Returns one outcome for each message, in the same order. */
  List<Outcome> handle(List<Envelope<T>> batch);

  /** What it needs besides the database. Its queue is paused while one of them is down. */
  List<Dependency> dependencies();

  /**
   * For work that nothing else may hold up: its queue gets that many consumers, which handle their
   * batches themselves and never wait for the executor.
   */
  default OptionalInt reservedThreads() {
    return OptionalInt.empty();
  }

  /** What becomes of bytes that are not its message. */
  default Outcome unreadable(UnreadableMessageException failure) {
    return Outcome.hopeless(String.valueOf(failure.getMessage()));
  }

  /** Why a dead letter with this message must not be replayed, if it has gone stale. */
  default Optional<String> staleBecause(Envelope<T> message) {
    return Optional.empty();
  }
}
