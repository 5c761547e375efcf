package dev.warren.password.account;

import dev.warren.messages.value.MailAddress;
import dev.warren.messages.value.Text;
import dev.warren.password.store.AccountStore;
import dev.warren.password.store.Addresses;
import dev.warren.runtime.database.Database;
import dev.warren.runtime.database.Filter;
import dev.warren.runtime.http.MaxBody;
import dev.warren.runtime.http.Page;
import dev.warren.runtime.http.PathIds;
import dev.warren.runtime.http.Problem;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.net.URI;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Built-in accounts")
@RestController
@RequestMapping(AccountController.PATH)
class AccountController {
  static final String PATH = "/api/v1/accounts";

  private final Accounts accounts;
  private final Registry registry;
  private final Database database;
  private final boolean inUse;

  AccountController(Accounts accounts, Registry registry, Database database, AccountStore store) {
    this.accounts = accounts;
    this.registry = registry;
    this.database = database;
    this.inUse = store instanceof BuiltInStore;
  }

  /** Runs before each call: an account made here would be one that no reset reaches. */
  @ModelAttribute
  void requireUsable() {
    if (!inUse) {
      throw new Problem(
          HttpStatus.NOT_FOUND, "The built-in accounts are off: Warren uses the shop's own");
    }
    database.requireUp();
  }

  @Operation(summary = "Open an account; its owner gets a welcome mail")
  @PostMapping
  @ResponseStatus(HttpStatus.CREATED)
  ResponseEntity<AccountSummary> open(@RequestBody @Valid @MaxBody(kibibytes = 16) Login login) {
    Accounts.Row opened = registry.open(login.email(), login.password());
    return ResponseEntity.created(locationOf(opened)).body(AccountSummary.of(opened));
  }

  @Operation(summary = "Check a password: 204 with the account's Location, or 401")
  @PostMapping("/verify")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  ResponseEntity<Void> verify(@RequestBody @Valid @MaxBody(kibibytes = 16) Login login) {
    Accounts.Row verified =
        registry
            .verify(login.email(), login.password())
            .orElseThrow(
                () -> new Problem(HttpStatus.UNAUTHORIZED, "The email or the password is wrong"));
    return ResponseEntity.noContent().location(locationOf(verified)).build();
  }

  @Operation(summary = "Search accounts, newest first")
  @GetMapping
  Page<AccountSummary> search(
      @RequestParam @Text(max = 300) @Nullable String email,
      @RequestParam @Nullable UUID cursor,
      @RequestParam(defaultValue = Page.DEFAULT_LIMIT) @Min(1) @Max(Page.MAX_LIMIT) int limit) {
    var filter =
        new Filter()
            .and("lookup = ?", email == null ? null : Addresses.forLookup(email))
            .and("id < ?::uuid", cursor);
    var found = accounts.search(filter, limit + 1).stream().map(AccountSummary::of).toList();
    return Page.of(found, limit, AccountSummary::id);
  }

  @Operation(summary = "Read an account")
  @GetMapping("/{id}")
  AccountSummary read(@PathVariable String id) {
    return AccountSummary.of(existing(id));
  }

  @Operation(summary = "Change the address, the password or both; reset links stop working")
  @PatchMapping("/{id}")
  AccountSummary change(
      @PathVariable String id, @RequestBody @Valid @MaxBody(kibibytes = 16) AccountChange change) {
    return AccountSummary.of(registry.change(existing(id), change.email(), change.password()));
  }

  @Operation(summary = "Delete an account")
  @DeleteMapping("/{id}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void delete(@PathVariable String id) {
    if (!accounts.delete(PathIds.parse(id, "account"))) {
      throw Problem.notFound("account");
    }
  }

  private Accounts.Row existing(String id) {
    return accounts
        .byId(PathIds.parse(id, "account"))
        .orElseThrow(() -> Problem.notFound("account"));
  }

  private static URI locationOf(Accounts.Row account) {
    return URI.create(PATH + "/" + account.id());
  }

  record Login(@MailAddress String email, String password) {
    Login {
      email = Addresses.trimmed(email);
    }

    @Override
    public String toString() {
      return "Login[hidden]";
    }
  }

  record AccountChange(@MailAddress @Nullable String email, @Nullable String password) {
    AccountChange {
      email = email == null ? null : Addresses.trimmed(email);
    }

    @Override
    public String toString() {
      return "AccountChange[hidden]";
    }
  }

  record AccountSummary(UUID id, String email, Instant createdAt) {
    static AccountSummary of(Accounts.Row row) {
      return new AccountSummary(row.id(), row.email(), row.createdAt());
    }
  }
}
