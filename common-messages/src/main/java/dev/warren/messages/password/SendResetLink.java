package dev.warren.messages.password;

import dev.warren.messages.Command;
import java.time.Instant;
import java.util.UUID;

/**
 * Asks for the mail with a reset link.
 *
 * @param sealedLink encrypted, and bound to {@link #terms()}
 */
@Command("mail.send-reset-link")
public record SendResetLink(UUID linkId, String to, Instant expiresAt, String sealedLink) {

  /** What nobody with access to the broker may change: it would send the link to them. */
  public static String terms(UUID linkId, String to, Instant expiresAt) {
    return linkId + " " + expiresAt.toEpochMilli() + " " + to;
  }

  public String terms() {
    return terms(linkId, to, expiresAt);
  }
}
