package dev.warren.password.reset;

import dev.warren.messages.password.ForgotPassword;
import dev.warren.messages.password.SendResetLink;
import dev.warren.password.store.Account;
import dev.warren.password.store.StoreSettings;
import dev.warren.password.store.WebAddresses;
import dev.warren.runtime.Ids;
import dev.warren.runtime.Outbox;
import dev.warren.runtime.Seal;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Import;
import org.springframework.stereotype.Component;

/** Makes reset links and hands them to notification-service, in the caller's transaction. */
@Component
@Import(Seal.class)
class Links {
  private static final Logger log = LoggerFactory.getLogger(Links.class);

  private final LinkSettings settings;
  private final Tokens tokens;
  private final Seal seal;
  private final Outbox outbox;
  private final Clock clock;

  Links(
      LinkSettings settings,
      Tokens tokens,
      Seal seal,
      Outbox outbox,
      Clock clock,
      StoreSettings store) {
    if (store.isShopsOwn() && WebAddresses.isLoopback(URI.create(settings.publicUrl()))) {
      log.warn(
          "Links point to {}, which customers cannot open: set WARREN_PUBLIC_URL",
          settings.publicUrl());
    }
    this.settings = settings;
    this.tokens = tokens;
    this.seal = seal;
    this.outbox = outbox;
    this.clock = clock;
  }

  void send(Account account, String address) {
    Token token = Token.random();
    Instant expiresAt = clock.instant().plus(settings.resetLinkLifetime());
    tokens.insert(token, account, address, expiresAt);
    UUID id = Ids.next();
    String terms = SendResetLink.terms(id, account.email(), expiresAt);
    outbox.publish(
        new SendResetLink(
            id, account.email(), expiresAt, seal.seal(settings.linkTo(token), terms)));
  }

  /** Whether a link made at the time of the request would have run out by now. */
  boolean isTooLateFor(ForgotPassword request) {
    Instant requestedAt = request.requestedAt();
    return requestedAt != null
        && requestedAt.isBefore(clock.instant().minus(settings.resetLinkLifetime()));
  }

  /** Makes no token. The mail log then shows what became of the request. */
  void recordAsExpired(Account account) {
    outbox.publish(new SendResetLink(Ids.next(), account.email(), Instant.EPOCH, ""));
  }
}
