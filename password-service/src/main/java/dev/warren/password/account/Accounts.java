package dev.warren.password.account;

import dev.warren.password.store.Addresses;
import dev.warren.runtime.Ids;
import dev.warren.runtime.database.Filter;
import dev.warren.runtime.http.Problem;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table of built-in accounts. */
@Component
class Accounts {
  private final JdbcClient jdbc;

  Accounts(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  Optional<Row> byId(UUID id) {
    return jdbc.sql("select * from account where id = ?").param(id).query(Accounts::row).optional();
  }

  Optional<Row> byAddress(String address) {
    return jdbc.sql("select * from account where lookup = ?")
        .param(Addresses.forLookup(address))
        .query(Accounts::row)
        .optional();
  }

  /** Newest first. */
  List<Row> search(Filter filter, int limit) {
    return jdbc.sql(
            "select * from account where %s order by id desc limit ?".formatted(filter.sql()))
        .params(filter.values())
        .param(limit)
        .query(Accounts::row)
        .list();
  }

  Row insert(String email, String hash) {
    return unlessTaken(() ->
        jdbc.sql(
                "insert into account (id, email, lookup, password_hash) values (?, ?, ?, ?) returning *")
            .params(Ids.next(), email, Addresses.forLookup(email), hash)
            .query(Accounts::row)
            .single());
  }

  /** Empty if the account has been changed or deleted since it was read. */
  Optional<Row> update(Row read, String email, String hash) {
    return unlessTaken(() ->
        jdbc.sql(
                """
                update account set email = ?, lookup = ?, password_hash = ?, version = version + 1
                where id = ? and version = ? returning *
                """)
            .params(email, Addresses.forLookup(email), hash, read.id(), read.version())
            .query(Accounts::row)
            .optional());
  }

  boolean delete(UUID id) {
    return jdbc.sql("delete from account where id = ?").param(id).update() == 1;
  }

  private static <T> T unlessTaken(Supplier<T> write) {
    try {
      return write.get();
    } catch (DuplicateKeyException _) {
      throw Problem.of(HttpStatus.CONFLICT, "email", "has an account already");
    }
  }

  private static Row row(ResultSet row, int number) throws SQLException {
    return new Row(
        row.getObject("id", UUID.class),
        row.getString("email"),
        row.getString("password_hash"),
        row.getInt("version"),
        row.getObject("created_at", OffsetDateTime.class).toInstant());
  }

  record Row(UUID id, String email, String passwordHash, int version, Instant createdAt) {}
}
