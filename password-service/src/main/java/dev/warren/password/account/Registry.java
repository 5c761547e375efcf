package dev.warren.password.account;

import static java.util.Objects.requireNonNullElse;

import dev.warren.messages.password.AccountCreated;
import dev.warren.messages.password.PasswordChanged;
import dev.warren.password.credential.PasswordRules;
import dev.warren.runtime.Ids;
import dev.warren.runtime.Outbox;
import dev.warren.runtime.database.Database;
import dev.warren.runtime.http.Problem;
import java.time.Clock;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Opens, changes and checks built-in accounts. */
@Component
class Registry {
  private final Accounts accounts;
  private final Hashes hashes;
  private final PasswordRules rules;
  private final Database database;
  private final Outbox outbox;
  private final Clock clock;

  Registry(
      Accounts accounts,
      Hashes hashes,
      PasswordRules rules,
      Database database,
      Outbox outbox,
      Clock clock) {
    this.accounts = accounts;
    this.hashes = hashes;
    this.rules = rules;
    this.database = database;
    this.outbox = outbox;
    this.clock = clock;
  }

  Accounts.Row open(String email, String password) {
    String hash = checkedHash(password, email);
    return database.inTransaction(() -> {
      Accounts.Row opened = accounts.insert(email, hash);
      outbox.publish(new AccountCreated(opened.id(), opened.email()));
      return opened;
    });
  }

  Optional<Accounts.Row> verify(String email, String password) {
    Optional<Accounts.Row> found = accounts.byAddress(email);
    return hashes.matches(password, found.map(Accounts.Row::passwordHash))
        ? found
        : Optional.empty();
  }

  /** The notice goes to the address that the account had, in case both were changed by a thief. */
  Accounts.Row change(Accounts.Row before, @Nullable String newEmail, @Nullable String password) {
    String email = requireNonNullElse(newEmail, before.email());
    if (password == null && email.equals(before.email())) {
      return before;
    }
    String hash = password == null ? before.passwordHash() : checkedHash(password, email);
    return database.inTransaction(() -> {
      Accounts.Row after =
          accounts
              .update(before, email, hash)
              .orElseThrow(
                  () -> new Problem(HttpStatus.CONFLICT, "The account was changed meanwhile"));
      if (password != null) {
        outbox.publish(
            new PasswordChanged(
                Ids.next(), before.id().toString(), before.email(), clock.instant()));
      }
      return after;
    });
  }

  private String checkedHash(String password, String email) {
    rules.check(password, email);
    return hashes.of(password);
  }
}
