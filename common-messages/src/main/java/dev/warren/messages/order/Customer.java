package dev.warren.messages.order;

import dev.warren.messages.value.MailAddress;
import dev.warren.messages.value.Text;
import org.jspecify.annotations.Nullable;

/** Who an order is for. */
public record Customer(
    @MailAddress String email,
    @Text(max = 100) @Nullable String id,
    @Text(max = 200) @Nullable String name,
    @Text(max = 50) @Nullable String phone,
    @Text(max = 35) @Nullable String locale) {

  /** What stands in place of a customer whose data was erased. */
  public static final Customer ERASED =
      new Customer("erased@erased.invalid", null, null, null, null);

  public Customer {
    email = email.strip();
  }
}
