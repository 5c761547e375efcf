package dev.warren.notification.compose;

import dev.warren.messages.value.MailAddressRule;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * Who mail comes from.
 *
 * @param from {@code Shop name <address>}; the name also heads each mail
 * @param replyTo where customers' answers go, if not to the sender
 */
@ConfigurationProperties("mail")
public record Sender(String from, @Nullable String replyTo) {

  public Sender {
    parse("MAIL_FROM", from);
    if (replyTo != null && !replyTo.isBlank()) {
      parse("MAIL_REPLY_TO", replyTo);
    }
  }

  /** The bare address, as it goes on the wire. */
  public String address() {
    return Headers.onTheWire(mailbox().address());
  }

  /** The domain of that address. */
  public String domain() {
    String address = address();
    return address.substring(address.lastIndexOf('@') + 1);
  }

  Mailbox mailbox() {
    return parse("MAIL_FROM", from);
  }

  Optional<Mailbox> replyMailbox() {
    return Optional.ofNullable(replyTo)
        .filter(text -> !text.isBlank())
        .map(text -> parse("MAIL_REPLY_TO", text));
  }

  private static Mailbox parse(String setting, String text) {
    try {
      var parsed = new InternetAddress(text, true);
      if (!MailAddressRule.accepts(parsed.getAddress())) {
        throw new AddressException();
      }
      return new Mailbox(parsed.getAddress(), parsed.getPersonal());
    } catch (AddressException e) {
      throw new IllegalArgumentException(
          setting + " must look like shop@example.com or \"My Shop\" <shop@example.com>", e);
    }
  }
}
