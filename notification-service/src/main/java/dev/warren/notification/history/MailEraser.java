package dev.warren.notification.history;

import dev.warren.runtime.Eraser;
import dev.warren.runtime.database.Columns;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Deletes the mails to an address, and those about its orders whichever address they went to. */
@Component
class MailEraser implements Eraser {
  private final JdbcClient jdbc;

  MailEraser(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  @Override
  public Map<String, Integer> erase(Eraser.Customer customer) {
    return Map.of(
        "mails",
        jdbc.sql("delete from notification where lower(recipient) = lower(?)")
                .param(customer.email())
                .update()
            + jdbc.sql("delete from notification where topic = any (?::uuid[])")
                .param(Columns.of(customer.orderIds()))
                .update());
  }
}
