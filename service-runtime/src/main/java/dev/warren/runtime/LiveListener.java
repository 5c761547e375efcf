package dev.warren.runtime;

import dev.warren.messages.Activity;

/** Declared as a bean, it hears the reports of all instances, its own included. */
public interface LiveListener {
  /** Called on one of the broker client's threads, so it must not wait. */
  void hear(Activity report);
}
