package dev.warren.notification.sending;

import dev.warren.notification.compose.Draft;
import dev.warren.runtime.Envelope;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A mail that a message calls for. A topic gets one from each template, however often it is asked.
 *
 * @param orderedAt set if the time since then is all Warren's, and so worth measuring
 * @param outdated asked at the last moment: whether it is to be recorded and not sent
 */
public record Mail(
    Envelope<?> cause,
    Topic topic,
    Draft draft,
    @Nullable Instant orderedAt,
    BooleanSupplier outdated) {

  /** A mail that stays true however late it goes. */
  public Mail(Envelope<?> cause, Topic topic, Draft draft) {
    this(cause, topic, draft, null, () -> false);
  }

  /** The same mail, to be recorded and not sent if that holds at the last moment. */
  public Mail unless(BooleanSupplier untrue) {
    return new Mail(cause, topic, draft, orderedAt, untrue);
  }

  /** The same mail, as one of several on its topic. */
  public Mail forPart(String part) {
    return new Mail(cause, topic.withPart(part), draft, orderedAt, outdated);
  }

  public Mail timedFrom(Instant time) {
    return new Mail(cause, topic, draft, time, outdated);
  }

  Key key() {
    return new Key(topic.id(), draft.template(), topic.part());
  }

  record Key(UUID topic, String template, String part) {
    static Key of(ResultSet row) throws SQLException {
      return new Key(
          row.getObject("topic", UUID.class), row.getString("template"), row.getString("part"));
    }
  }
}
