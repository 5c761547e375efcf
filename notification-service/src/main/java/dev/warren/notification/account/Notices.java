package dev.warren.notification.account;

import dev.warren.notification.compose.Draft;
import dev.warren.notification.compose.Mailbox;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;

/** Drafts the notices about a change of password. */
final class Notices {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("d MMMM yyyy 'at' HH:mm 'UTC'", Locale.UK)
          .withZone(ZoneOffset.UTC);

  private Notices() {}

  static Draft draft(String template, String email, Instant at) {
    var to = Mailbox.fromMessage("email", email, null);
    return new Draft(to, template, Map.of("email", email, "time", TIME.format(at)));
  }
}
