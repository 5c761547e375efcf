package dev.warren.password.store;

import java.util.Optional;

/** The accounts whose passwords Warren resets. No call is made inside a transaction. */
public interface AccountStore {
  /** Names the bean of the store that Warren keeps itself. */
  String BUILT_IN = "builtInStore";

  /** Names the {@link Dependency} that tells whether the chosen store answers. */
  String DEPENDENCY = "accountStoreDependency";

  /**
   * Throws if the store gives no usable answer.
   *
   * @param address as {@link Addresses#forLookup} makes it
   */
  Optional<Account> find(String address);

  /** Why the store could not keep this password whole, if that is known beforehand. */
  default Optional<String> objectionTo(String password) {
    return Optional.empty();
  }

  /**
   * Is tried once. A {@link BusyException} says that nothing was written; any other exception
   * leaves the outcome unknown.
   */
  Write setPassword(Account account, String password);
}
