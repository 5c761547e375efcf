package dev.warren.password.reset;

import dev.warren.password.credential.PasswordRules;
import dev.warren.password.store.Account;
import dev.warren.password.store.AccountStore;
import dev.warren.password.store.Write;
import dev.warren.runtime.Causes;
import dev.warren.runtime.Dependency;
import dev.warren.runtime.HopelessMessageException;
import dev.warren.runtime.http.Problem;
import dev.warren.runtime.work.BusyException;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Trades a token for a new password: validate, use the tokens up, write, and tell the owner. */
@Component
class Reset {
  private static final Logger log = LoggerFactory.getLogger(Reset.class);

  private final Tokens tokens;
  private final Changes changes;
  private final PasswordRules rules;
  private final AccountStore store;
  private final Dependency storeDependency;
  private final MeterRegistry meters;

  Reset(
      Tokens tokens,
      Changes changes,
      PasswordRules rules,
      AccountStore store,
      @Qualifier(AccountStore.DEPENDENCY) Dependency storeDependency,
      MeterRegistry meters) {
    this.tokens = tokens;
    this.changes = changes;
    this.rules = rules;
    this.store = store;
    this.storeDependency = storeDependency;
    this.meters = meters;
  }

  /**
   * Uses nothing up. The store is asked again, so that a link dies with its account or its address,
   * and so that no token is spent on a store that is away.
   */
  Account accountOf(Token token) {
    Tokens.Grant grant = tokens.findLive(token).orElseThrow(Tokens::refusal);
    return find(grant.address())
        .filter(account -> account.fingerprint().equals(grant.fingerprint()))
        .orElseThrow(Tokens::refusal);
  }

  /** Returns only if the store has taken the password. */
  void setPassword(Token token, String password) {
    Account account = accountOf(token);
    Optional<String> objection = store.objectionTo(password);
    if (objection.isPresent()) {
      throw PasswordRules.refusal(objection.get());
    }
    rules.check(password, account.email());
    Changes.Change change = changes.begin(token, account);
    Write write = write(account, password);
    meters.counter("warren.reset.writes", "result", write.kind().name()).increment();
    end(change, write);
    switch (write.kind()) {
      case DONE -> log.info("The password of {} was reset", account);
      case PASSWORD_REFUSED ->
          throw PasswordRules.refusal(
              write.why().isEmpty() ? "is not accepted" : "is not accepted: " + write.why());
      case NOT_DONE -> {
        log.warn("The password of {} was not written: {}", account, write.why());
        throw new BusyException("the password was not changed, and the link still works");
      }
      case UNKNOWN -> {
        log.warn("The password of {} may or may not be written: {}", account, write.why());
        throw unknownOutcome();
      }
    }
  }

  private Optional<Account> find(String address) {
    try {
      if (!storeDependency.isDown()) {
        return store.find(address);
      }
    } catch (HopelessMessageException e) {
      log.warn("A link no longer finds its account: {}", e.getMessage());
      return Optional.empty();
    } catch (RuntimeException e) {
      log.warn("The account store did not answer: {}", Causes.describe(e));
      storeDependency.confirmOutage();
    }
    throw new BusyException("the accounts cannot be reached, and the link still works");
  }

  private Write write(Account account, String password) {
    try {
      return store.setPassword(account, password);
    } catch (BusyException e) {
      return Write.notDone(Causes.describe(e));
    } catch (RuntimeException e) {
      return Write.unknown(Causes.describe(e));
    }
  }

  /** A change that stays open is later ended as unknown, with its tokens spent. */
  private void end(Changes.Change change, Write write) {
    try {
      changes.end(change, write.kind());
    } catch (RuntimeException e) {
      log.warn("The end of a reset was not recorded: {}", Causes.describe(e));
      if (write.kind() != Write.Kind.DONE) {
        throw unknownOutcome();
      }
    }
  }

  private static Problem unknownOutcome() {
    return new Problem(
            HttpStatus.SERVICE_UNAVAILABLE,
            "The password may or may not have changed, and the link is used up. Try to sign in"
                + " with the new password, or else ask for a new link")
        .with("outcome", "unknown");
  }
}
