package dev.warren.password.store;

import dev.warren.messages.value.MailAddressRule;
import dev.warren.messages.value.TextRule;
import dev.warren.runtime.HopelessMessageException;
import dev.warren.runtime.Sha256;

/**
 * An account as its store found it.
 *
 * @param email the stored address, which is the only one that is ever mailed
 * @param version changes whenever the account's links must stop working; may be empty
 * @param key the id in the store's own type, to be handed back to it
 */
public record Account(String id, String email, String version, Object key) {
  private static final int MAX_ID_LENGTH = 255;

  public Account {
    email = Addresses.trimmed(email);
    if (id.isBlank() || id.length() > MAX_ID_LENGTH || !TextRule.isOneLine(id)) {
      throw new HopelessMessageException("The account's id is not one line of 1 to 255 characters");
    }
    if (!MailAddressRule.accepts(email)) {
      throw new HopelessMessageException("The stored email of account " + id + " is no address");
    }
  }

  /** A link works only while this stays the same. */
  public String fingerprint() {
    return Sha256.of(id + "\n" + email + "\n" + version);
  }

  /** The version may be a password's hash. */
  @Override
  public String toString() {
    return "account " + id;
  }
}
