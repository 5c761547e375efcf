package dev.warren.password.reset;

import dev.warren.password.store.Account;
import dev.warren.runtime.http.Problem;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The tokens that are out, by their hashes. */
@Component
class Tokens {
  private final JdbcClient jdbc;
  private final Clock clock;

  Tokens(JdbcClient jdbc, Clock clock) {
    this.jdbc = jdbc;
    this.clock = clock;
  }

  /** The 400 for a token. It does not say which of these is the case. */
  static Problem refusal() {
    return Problem.of(HttpStatus.BAD_REQUEST, "token", "is wrong, used or expired");
  }

  void insert(Token token, Account account, String address, Instant expiresAt) {
    jdbc.sql(
            """
            insert into reset_token (hash, account_id, address, fingerprint, expires_at)
            values (?, ?, ?, ?, ?::timestamptz)
            """)
        .params(token.hash(), account.id(), address, account.fingerprint(), expiresAt.toString())
        .update();
  }

  Optional<Grant> findLive(Token token) {
    return jdbc.sql(
            """
            select address, fingerprint from reset_token
            where hash = ? and not used and expires_at > ?::timestamptz
            """)
        .params(token.hash(), clock.instant().toString())
        .query((row, _) -> new Grant(row.getString(1), row.getString(2)))
        .optional();
  }

  /** Marks all of the account's tokens as used, or takes that back. */
  void setUsed(String accountId, boolean used) {
    jdbc.sql("update reset_token set used = ? where account_id = ?")
        .params(used, accountId)
        .update();
  }

  void deleteUsed(String accountId) {
    jdbc.sql("delete from reset_token where account_id = ? and used").param(accountId).update();
  }

  void deleteAll(String accountId) {
    jdbc.sql("delete from reset_token where account_id = ?").param(accountId).update();
  }

  void deleteExpired() {
    jdbc.sql(
            """
            delete from reset_token where hash = any (array(
              select hash from reset_token where expires_at <= ?::timestamptz
              for update skip locked))
            """)
        .param(clock.instant().toString())
        .update();
  }

  /** Whom a token is for: the account that this address found, while it has this fingerprint. */
  record Grant(String address, String fingerprint) {}
}
