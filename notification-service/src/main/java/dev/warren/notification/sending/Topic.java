package dev.warren.notification.sending;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a mail is about: an order, or else an account, a reset link or a change of password. */
public record Topic(UUID id, boolean isOrder, @Nullable String reference) {
  public static Topic order(UUID id, @Nullable String reference) {
    return new Topic(id, true, reference);
  }

  public static Topic of(UUID id) {
    return new Topic(id, false, null);
  }

  @Nullable UUID orderId() {
    return isOrder ? id : null;
  }
}
