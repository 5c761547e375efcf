package dev.warren.notification.sending;

import dev.warren.notification.compose.Draft;
import dev.warren.runtime.Envelope;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A mail that a message calls for. An order gets one from each template, however often it is asked.
 *
 * @param outdated asked at the last moment: whether it is to be recorded and not sent
 */
public record Mail(
    Envelope<?> cause,
    UUID orderId,
    @Nullable String reference,
    Draft draft,
    BooleanSupplier outdated) {

  Key key() {
    return new Key(orderId, draft.template());
  }

  record Key(UUID orderId, String template) {}
}
