package dev.warren.password.account;

import dev.warren.password.store.Account;
import dev.warren.password.store.AccountStore;
import dev.warren.password.store.Write;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Lets a reset reach the built-in accounts. */
@Component(AccountStore.BUILT_IN)
class BuiltInStore implements AccountStore {
  private final Accounts accounts;
  private final Hashes hashes;

  BuiltInStore(Accounts accounts, Hashes hashes) {
    this.accounts = accounts;
    this.hashes = hashes;
  }

  @Override
  public Optional<Account> find(String address) {
    return accounts
        .byAddress(address)
        .map(row ->
            new Account(row.id().toString(), row.email(), String.valueOf(row.version()), row));
  }

  @Override
  public Write setPassword(Account account, String password) {
    var read = (Accounts.Row) account.key();
    return accounts.update(read, read.email(), hashes.of(password)).isPresent()
        ? Write.DONE
        : Write.notDone("the account was changed or deleted meanwhile");
  }

  @Override
  public String toString() {
    return "built-in store";
  }
}
