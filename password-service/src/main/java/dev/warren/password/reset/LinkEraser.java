package dev.warren.password.reset;

import dev.warren.password.store.Addresses;
import dev.warren.runtime.Eraser;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Deletes an address's reset links and resets under way. Both tables hold only the last hours. */
@Component
class LinkEraser implements Eraser {
  private final JdbcClient jdbc;

  LinkEraser(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  @Override
  public Map<String, Integer> erase(Eraser.Customer customer) {
    String address = Addresses.forLookup(customer.email());
    jdbc.sql("delete from password_change where lower(email) = lower(?)").param(address).update();
    return Map.of(
        "resetLinks",
        jdbc.sql("delete from reset_token where lower(address) = lower(?)")
            .param(address)
            .update());
  }
}
