package dev.warren.runtime;

import java.util.Set;

/** Chooses which events reach the service's queue of {@link dev.warren.messages.AnyEvent}. */
public interface EventBindings {
  /**
   * From its return on, events of these types are queued. Throws {@link BusyException} while the
   * broker is away.
   */
  void bind(Set<String> types);

  /** The reverse. */
  void unbind(Set<String> types);

  /** Declared as a bean, it says what to bind whenever the queue is declared anew. */
  interface Wanted {
    Set<String> types();
  }
}
