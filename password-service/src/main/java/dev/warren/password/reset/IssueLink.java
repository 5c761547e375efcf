package dev.warren.password.reset;

import dev.warren.messages.password.ForgotPassword;
import dev.warren.messages.value.MailAddressRule;
import dev.warren.password.limit.MailLimits;
import dev.warren.password.store.Account;
import dev.warren.password.store.AccountStore;
import dev.warren.password.store.Addresses;
import dev.warren.runtime.Causes;
import dev.warren.runtime.Dependency;
import dev.warren.runtime.Envelope;
import dev.warren.runtime.ExternalHandler;
import dev.warren.runtime.HopelessMessageException;
import dev.warren.runtime.Inbox;
import dev.warren.runtime.Outcome;
import dev.warren.runtime.database.Database;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.stereotype.Component;

/** Looks an address up and, if it has an account and the limits allow it, has a link mailed. */
@Component
class IssueLink implements ExternalHandler<ForgotPassword> {
  private static final Logger log = LoggerFactory.getLogger(IssueLink.class);

  private final AccountStore store;
  private final Dependency storeDependency;
  private final MailLimits limits;
  private final Links links;
  private final Inbox inbox;
  private final Database database;
  private final MeterRegistry meters;

  IssueLink(
      AccountStore store,
      @Qualifier(AccountStore.DEPENDENCY) Dependency storeDependency,
      MailLimits limits,
      Links links,
      Inbox inbox,
      Database database,
      MeterRegistry meters) {
    this.store = store;
    this.storeDependency = storeDependency;
    this.limits = limits;
    this.links = links;
    this.inbox = inbox;
    this.database = database;
    this.meters = meters;
  }

  @Override
  public List<Dependency> dependencies() {
    return List.of(storeDependency, limits.cap());
  }

  @Override
  public List<Outcome> handle(List<Envelope<ForgotPassword>> batch) {
    return batch.stream().map(this::outcomeOf).toList();
  }

  /** Each has its own outcome, because splitting a failed batch would repeat slow lookups. */
  private Outcome outcomeOf(Envelope<ForgotPassword> request) {
    if (dependencies().stream().anyMatch(Dependency::isDown)) {
      return Outcome.DEFERRED;
    }
    var scope = request.correlation().enter();
    try (scope) {
      String address = Addresses.forLookup(request.data().email());
      if (!MailAddressRule.accepts(address)) {
        return Outcome.hopeless("email is not a mail address");
      }
      Optional<Account> account;
      try {
        account = store.find(address);
      } catch (HopelessMessageException e) {
        return Outcome.hopeless(String.valueOf(e.getMessage()));
      } catch (RuntimeException e) {
        return storeDependency.confirmOutage()
            ? Outcome.DEFERRED
            : Outcome.failed(Causes.describe(e));
      }
      Result result =
          account
              .map(found -> database.inTransaction(() -> issue(request, address, found)))
              .orElse(Result.NO_ACCOUNT);
      log.info("The request for a reset link ends as {}", result);
      meters.counter("warren.reset.requests", "result", result.name()).increment();
      return Outcome.DONE;
    } catch (CapReached _) {
      limits.cap().confirmOutage();
      return Outcome.DEFERRED;
    }
  }

  private Result issue(Envelope<ForgotPassword> request, String address, Account account) {
    if (inbox.unseen("password-service.forgot", List.of(request)).isEmpty()) {
      return Result.REPEATED_MESSAGE;
    }
    // It counts against no limit: the backlog of a flood must end, and must leave the owner of an
    // address room for a link that works.
    if (links.isTooLateFor(request.data())) {
      links.recordAsExpired(account);
      return Result.TOO_LATE;
    }
    // The stored address counts, since a lookup may find one account under many spellings.
    if (!limits.takeForAddress(Addresses.forLookup(account.email()))) {
      return Result.ADDRESS_LIMIT;
    }
    if (!limits.takeFromCap()) {
      throw new CapReached();
    }
    links.send(account, address);
    return Result.LINK_SENT;
  }

  private enum Result {
    LINK_SENT,
    NO_ACCOUNT,
    ADDRESS_LIMIT,
    TOO_LATE,
    REPEATED_MESSAGE
  }

  /** Rolls the request's transaction back, so that it is not counted before its turn. */
  private static final class CapReached extends RuntimeException {}
}
