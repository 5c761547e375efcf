package dev.warren.system.harness;

import dev.warren.launcher.Service;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A shop's own users table, shaped as a PHP shop might have it, and that shop's login. */
public final class UsersTable {
  private final JdbcClient jdbc;
  private final Map<String, String> connection;

  /** It borrows the sandbox's order database, which password-service otherwise cannot reach. */
  public UsersTable(Sandbox sandbox) {
    connection = sandbox.connectionSettings(Service.ORDER);
    jdbc = sandbox.database(Service.ORDER);
    jdbc.sql(
            """
            create extension pgcrypto;
            create table "Kunden" (
              nr bigint generated always as identity primary key, mail varchar(254) not null,
              kennwort char(60) not null default '', aktiv boolean not null default true);
            grant select, update (kennwort) on "Kunden" to warren_order
            """)
        .update();
  }

  public Map<String, String> settings() {
    return Map.of(
        "ACCOUNT_SQL_URL",
        connection.get("spring.datasource.url"),
        "ACCOUNT_SQL_USERNAME",
        connection.get("spring.datasource.username"),
        "ACCOUNT_SQL_PASSWORD",
        connection.get("spring.datasource.password"),
        "ACCOUNT_SQL_LOOKUP",
        "select nr as id, mail as email, kennwort as version from \"Kunden\""
            + " where lower(mail) = :email and aktiv",
        "ACCOUNT_SQL_UPDATE",
        "update \"Kunden\" set kennwort = :hash where nr = :id",
        "ACCOUNT_SQL_HASH",
        "bcrypt-2y");
  }

  public long add(String email) {
    return jdbc.sql("insert into \"Kunden\" (mail) values (?) returning nr")
        .param(email)
        .query(Long.class)
        .single();
  }

  /** Checks with PostgreSQL's own bcrypt, which knows PHP's variant only by its older prefix. */
  public boolean signsIn(long id, String password) {
    return jdbc.sql(
                """
                select count(*) from "Kunden", replace(kennwort, '$2y$', '$2a$') as hash
                where nr = ? and case when kennwort like '$2y$12$%' then crypt(?, hash) = hash end
                """)
            .params(id, password)
            .query(Long.class)
            .single()
        == 1;
  }

  public void run(String sql) {
    jdbc.sql(sql).update();
  }
}
