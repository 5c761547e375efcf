package dev.warren.notification.compose;

import dev.warren.messages.value.MailAddressRule;
import dev.warren.runtime.HopelessMessageException;
import org.jspecify.annotations.Nullable;

/** An address, and the name of its owner if that is known. */
public record Mailbox(String address, @Nullable String name) {
  static final Mailbox NOBODY = new Mailbox("nobody@example.com", null);

  /** Anyone with access to the broker can publish a message, past its service's checks. */
  public static Mailbox fromMessage(String field, String address, @Nullable String name) {
    if (!MailAddressRule.accepts(address)) {
      throw new HopelessMessageException(field + " is not a mail address");
    }
    return new Mailbox(address, name);
  }
}
