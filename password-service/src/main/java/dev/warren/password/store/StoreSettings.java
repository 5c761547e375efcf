package dev.warren.password.store;

import dev.warren.password.credential.HashFormat;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/**
 * The shop's own accounts, set by the {@code ACCOUNT_*} variables. Empty counts as unset.
 *
 * @param timeout for each exchange with the store
 */
@ConfigurationProperties("account")
public record StoreSettings(
    @DefaultValue("5s") @DurationUnit(ChronoUnit.SECONDS) Duration timeout,
    @DefaultValue Sql sql,
    @DefaultValue Http http) {

  public StoreSettings {
    if (timeout.toMillis() < 500 || timeout.toSeconds() > 30) {
      throw new IllegalArgumentException("ACCOUNT_TIMEOUT must be from 500ms to 30s");
    }
    if (sql.isSet() && http.isSet()) {
      throw new IllegalArgumentException("Set ACCOUNT_SQL_* or ACCOUNT_HTTP_*, not both");
    }
  }

  public boolean isShopsOwn() {
    return sql.isSet() || http.isSet();
  }

  private static void require(boolean holds, String rule) {
    if (!holds) {
      throw new IllegalArgumentException(rule);
    }
  }

  /** A users table. */
  public record Sql(
      @DefaultValue("") String url,
      @DefaultValue("") String username,
      @DefaultValue("") String password,
      @DefaultValue("") String lookup,
      @DefaultValue("") String update,
      @Nullable HashFormat hash) {

    public Sql {
      if (hash != null || !(url + username + password + lookup + update).isBlank()) {
        require(
            url.matches("jdbc:(postgresql|mariadb|mysql):.+"),
            "ACCOUNT_SQL_URL must begin with jdbc:postgresql:, jdbc:mariadb: or jdbc:mysql:");
        require(uses(lookup, "email"), "ACCOUNT_SQL_LOOKUP must be a query that uses :email");
        require(
            uses(update, "hash") && uses(update, "id"),
            "ACCOUNT_SQL_UPDATE must be a statement that uses :hash and :id");
        require(
            hash != null, "ACCOUNT_SQL_HASH must be bcrypt-2a, bcrypt-2b, bcrypt-2y or argon2id");
      }
    }

    boolean isSet() {
      return hash != null;
    }

    private static boolean uses(String statement, String parameter) {
      return Pattern.compile("(?<![:']):" + parameter + "\\b").matcher(statement).find();
    }

    @Override
    public String toString() {
      return "Sql[hidden]";
    }
  }

  /** Two callbacks. */
  public record Http(
      @DefaultValue("") String lookupUrl,
      @DefaultValue("") String setPasswordUrl,
      @DefaultValue("") String secret) {

    public Http {
      if (!(lookupUrl + setPasswordUrl + secret).isBlank()) {
        WebAddresses.parse("ACCOUNT_HTTP_LOOKUP_URL", lookupUrl);
        WebAddresses.parse("ACCOUNT_HTTP_SET_PASSWORD_URL", setPasswordUrl);
        require(
            secret.matches("whsec_[A-Za-z0-9+/]{32,}={0,2}"),
            "ACCOUNT_HTTP_SECRET must be whsec_ and then at least 24 random bytes in Base64");
      }
    }

    boolean isSet() {
      return !secret.isBlank();
    }

    @Override
    public String toString() {
      return "Http[hidden]";
    }
  }
}
