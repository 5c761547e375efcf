package dev.warren.notification.sending;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a mail is about: an order, or else an account, a reset link, a change of password or only
 * itself.
 *
 * @param part tells apart several mails on one topic from one template
 */
public record Topic(UUID id, boolean isOrder, @Nullable String reference, String part) {
  public static Topic order(UUID id, @Nullable String reference) {
    return new Topic(id, true, reference, "");
  }

  public static Topic of(UUID id) {
    return new Topic(id, false, null, "");
  }

  public Topic withPart(String name) {
    return new Topic(id, isOrder, reference, name);
  }

  @Nullable UUID orderId() {
    return isOrder ? id : null;
  }
}
