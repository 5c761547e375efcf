package dev.warren.password.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.zaxxer.hikari.HikariDataSource;
import dev.warren.password.credential.HashFormat;
import dev.warren.password.credential.Hashing;
import dev.warren.runtime.Causes;
import dev.warren.runtime.HopelessMessageException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** The shop's own users table, reached through two statements that the shop wrote. */
final class SqlStore implements AccountStore, AutoCloseable {
  private static final int CONNECTIONS = 4;

  private final HikariDataSource pool = new HikariDataSource();
  private final StoreSettings.Sql settings;
  private final HashFormat format;
  private final Hashing hashing;
  private final int timeoutSeconds;

  SqlStore(StoreSettings.Sql settings, Duration timeout, Hashing hashing) {
    this.settings = settings;
    this.format = requireNonNull(settings.hash());
    this.hashing = hashing;
    this.timeoutSeconds = (int) timeout.plusMillis(999).toSeconds();
    pool.setJdbcUrl(settings.url());
    pool.setUsername(settings.username().isEmpty() ? null : settings.username());
    pool.setPassword(settings.password().isEmpty() ? null : settings.password());
    pool.setPoolName("account-store");
    pool.setMaximumPoolSize(CONNECTIONS);
    pool.setMinimumIdle(0);
    pool.setInitializationFailTimeout(-1);
    pool.setConnectionTimeout(timeout.toMillis());
    pool.setValidationTimeout(timeout.toMillis() / 2);
    // Later than the statement's timeout, whose cancellation leaves no doubt about the outcome.
    int socketSeconds = 2 * timeoutSeconds;
    if (settings.url().startsWith("jdbc:postgresql:")) {
      pool.addDataSourceProperty("socketTimeout", String.valueOf(socketSeconds));
      pool.addDataSourceProperty("logServerErrorDetail", "false");
    } else {
      pool.addDataSourceProperty("socketTimeout", String.valueOf(socketSeconds * 1000));
    }
  }

  @Override
  public Optional<Account> find(String address) {
    return clientOf(pool)
        .sql(settings.lookup())
        .param("email", address)
        .query(SqlStore::onlyAccount);
  }

  @Override
  public Optional<String> objectionTo(String password) {
    return format.objectionTo(password);
  }

  /** The password is hashed exactly as it was typed, because that is what the login will check. */
  @Override
  public Write setPassword(Account account, String password) {
    String hash = hashing.run(() -> requireNonNull(format.encoder().encode(password)));
    Connection connection;
    try {
      connection = pool.getConnection();
    } catch (SQLException e) {
      return Write.notDone(Causes.describe(e));
    }
    try (connection) {
      connection.setAutoCommit(false);
      Optional<String> fault = update(connection, account, hash);
      if (fault.isPresent()) {
        connection.rollback();
        return Write.notDone(fault.get());
      }
      connection.commit();
      return Write.DONE;
    } catch (SQLException e) {
      return Write.unknown(describe(e, hash));
    }
  }

  @Override
  public void close() {
    pool.close();
  }

  @Override
  public String toString() {
    return "SQL store";
  }

  /** Returns why the transaction must not commit, if that is so. */
  private Optional<String> update(Connection connection, Account account, String hash) {
    try {
      int rows =
          clientOf(new SingleConnectionDataSource(connection, true))
              .sql(settings.update())
              .param("hash", hash)
              .param("id", account.key())
              .update();
      return rows == 1
          ? Optional.empty()
          : Optional.of("ACCOUNT_SQL_UPDATE must change one row, and matched " + rows);
    } catch (DataAccessException e) {
      return Optional.of(describe(e, hash));
    }
  }

  private JdbcClient clientOf(DataSource source) {
    var template = new JdbcTemplate(source);
    template.setQueryTimeout(timeoutSeconds);
    template.setMaxRows(2);
    return JdbcClient.create(template);
  }

  /** Asks for the columns before the rows, so that a probe finds one missing too. */
  private static Optional<Account> onlyAccount(ResultSet rows) throws SQLException {
    var columns = new HashSet<String>();
    for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
      columns.add(rows.getMetaData().getColumnLabel(column).toLowerCase(Locale.ROOT));
    }
    if (!columns.containsAll(List.of("id", "email"))) {
      throw new IllegalStateException("ACCOUNT_SQL_LOOKUP must give the columns id and email");
    }
    if (!rows.next()) {
      return Optional.empty();
    }
    Object key = requireNonNullElse(rows.getObject("id"), "");
    var account =
        new Account(
            textOf(key),
            textOf(rows.getString("email")),
            columns.contains("version") ? textOf(rows.getString("version")) : "",
            key);
    if (rows.next()) {
      throw new HopelessMessageException(
          "ACCOUNT_SQL_LOOKUP gave several rows for one address, the first for " + account);
    }
    return Optional.of(account);
  }

  private static String textOf(@Nullable Object value) {
    return value instanceof byte[] bytes
        ? HexFormat.of().formatHex(bytes)
        : Objects.toString(value, "");
  }

  /** Some errors quote the value that was refused. */
  private static String describe(Exception failure, String hash) {
    return Causes.describe(failure)
        .replaceAll(Pattern.quote(hash.substring(0, 7)) + "\\S*", "<hash>");
  }
}
