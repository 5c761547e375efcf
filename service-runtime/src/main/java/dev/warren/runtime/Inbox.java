package dev.warren.runtime;

import java.util.List;

/** The duplicate check, for an {@link ExternalHandler} that ends its work with a transaction. */
public interface Inbox {
  /**
   * Records the messages in the current transaction, and returns those not recorded before.
   *
   * @param handler a name that never changes, such as that of the handler's queue
   */
  <T> List<Envelope<T>> unseen(String handler, List<Envelope<T>> batch);
}
