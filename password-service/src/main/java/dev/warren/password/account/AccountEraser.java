package dev.warren.password.account;

import dev.warren.password.store.Addresses;
import dev.warren.runtime.Eraser;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Deletes a built-in account. One in the shop's own store is the shop's to delete. */
@Component
class AccountEraser implements Eraser {
  private final JdbcClient jdbc;

  AccountEraser(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  @Override
  public Map<String, Integer> erase(Eraser.Customer customer) {
    return Map.of(
        "accounts",
        jdbc.sql("delete from account where lookup = ?")
            .param(Addresses.forLookup(customer.email()))
            .update());
  }
}
