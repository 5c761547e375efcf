package dev.warren.notification.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.warren.messages.AnyEvent;
import dev.warren.notification.erasure.Tombstones;
import dev.warren.runtime.Dependency;
import dev.warren.runtime.Envelope;
import dev.warren.runtime.ExternalHandler;
import dev.warren.runtime.Outcome;
import dev.warren.runtime.database.Columns;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Records a delivery of each event for each webhook that wants it. The table's key keeps repeats
 * out.
 */
@Component
class QueueDeliveries implements ExternalHandler<AnyEvent> {
  private static final Pattern PLAIN_UUID =
      Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

  private final Webhooks webhooks;
  private final Dispatcher dispatcher;
  private final Tombstones tombstones;
  private final JdbcClient jdbc;

  QueueDeliveries(
      Webhooks webhooks, Dispatcher dispatcher, Tombstones tombstones, JdbcClient jdbc) {
    this.tombstones = tombstones;
    this.webhooks = webhooks;
    this.dispatcher = dispatcher;
    this.jdbc = jdbc;
  }

  @Override
  public List<Outcome> handle(List<Envelope<AnyEvent>> batch) {
    var wishes = new ArrayList<Map.Entry<UUID, String>>();
    webhooks
        .enabled()
        .forEach(
            webhook -> webhook.types().forEach(type -> wishes.add(Map.entry(webhook.id(), type))));
    List<String> bodies = bodiesOf(batch);
    jdbc.sql(
            """
            insert into webhook_delivery (webhook_id, type, id, body, about)
            select webhook_id, type, id, body, about
            from unnest(?::uuid[], ?::text[]) as wish (webhook_id, type)
              join unnest(?::uuid[], ?::text[], ?::text[], ?::text[]) as event (id, type, body, about) using (type)
            order by webhook_id, id
            on conflict do nothing
            """)
        .param(Columns.of(wishes, Map.Entry::getKey))
        .param(Columns.of(wishes, Map.Entry::getValue))
        .param(Columns.of(batch, QueueDeliveries::idOf))
        .param(Columns.of(batch, event -> event.data().type()))
        .param(Columns.of(bodies))
        .param(Columns.of(bodies, DeliveryEraser::subjectOf))
        .update();
    dispatcher.wake();
    return Collections.nCopies(batch.size(), Outcome.DONE);
  }

  @Override
  public List<Dependency> dependencies() {
    return List.of();
  }

  /** The executor may be full of mail that waits for a slow server. */
  @Override
  public OptionalInt reservedThreads() {
    return OptionalInt.of(2);
  }

  /** An event from before an erasure goes on without the person. */
  private List<String> bodiesOf(List<Envelope<AnyEvent>> batch) {
    List<String> subjects =
        batch.stream().map(event -> DeliveryEraser.subjectOf(event.data().document())).toList();
    Map<String, Instant> erased = tombstones.timesOf(subjects);
    return IntStream.range(0, batch.size())
        .mapToObj(index -> {
          Envelope<AnyEvent> event = batch.get(index);
          return event.time().isBefore(erased.getOrDefault(subjects.get(index), Instant.MIN))
              ? DeliveryEraser.anonymous(event.data().document())
              : event.data().document();
        })
        .toList();
  }

  /** An event that was typed into the management console may have any id. */
  private static UUID idOf(Envelope<AnyEvent> event) {
    return PLAIN_UUID.matcher(event.id()).matches()
        ? UUID.fromString(event.id())
        : UUID.nameUUIDFromBytes((event.source() + "\n" + event.id()).getBytes(UTF_8));
  }
}
