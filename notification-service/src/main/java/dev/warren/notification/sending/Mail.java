package dev.warren.notification.sending;

import dev.warren.notification.compose.Draft;
import dev.warren.runtime.Envelope;
import java.util.UUID;
import java.util.function.BooleanSupplier;

/**
 * A mail that a message calls for. A topic gets one from each template, however often it is asked.
 *
 * @param outdated asked at the last moment: whether it is to be recorded and not sent
 */
public record Mail(Envelope<?> cause, Topic topic, Draft draft, BooleanSupplier outdated) {

  /** A mail that stays true however late it goes. */
  public Mail(Envelope<?> cause, Topic topic, Draft draft) {
    this(cause, topic, draft, () -> false);
  }

  /** The same mail, to be recorded and not sent if that holds at the last moment. */
  public Mail unless(BooleanSupplier untrue) {
    return new Mail(cause, topic, draft, untrue);
  }

  /** The same mail, as one of several on its topic. */
  public Mail forPart(String part) {
    return new Mail(cause, topic.withPart(part), draft, outdated);
  }

  Key key() {
    return new Key(topic.id(), draft.template(), topic.part());
  }

  record Key(UUID topic, String template, String part) {}
}
