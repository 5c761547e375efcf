package dev.warren.runtime;

import dev.warren.messages.value.MailAddress;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Declared as a bean, it takes part in the erasure of a customer. It must be safe to repeat. */
public interface Eraser {
  /**
   * Removes what it holds, in transactions of its own, and returns how many it changed of each kind
   * of thing.
   */
  Map<String, Integer> erase(Customer customer);

  /** Whom to forget. */
  record Customer(@MailAddress String email, List<UUID> orderIds) {}
}
