package dev.warren.notification.request;

import static java.util.Objects.requireNonNull;

import dev.warren.messages.notification.SendMail;
import dev.warren.notification.compose.Draft;
import dev.warren.notification.compose.Mailbox;
import dev.warren.notification.sending.Topic;
import dev.warren.runtime.Correlation;
import dev.warren.runtime.Outbox;
import dev.warren.runtime.database.Database;
import dev.warren.runtime.http.Idempotency;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * The records of mail that was asked for. Each exists before its {@code mail.send} command does.
 */
@Component
class Requests {
  private static final int RELEASED_AT_ONCE = 500;

  private final JdbcClient jdbc;
  private final Database database;
  private final Outbox outbox;
  private final Clock clock;

  Requests(JdbcClient jdbc, Database database, Outbox outbox, Clock clock) {
    this.jdbc = jdbc;
    this.database = database;
    this.outbox = outbox;
    this.clock = clock;
  }

  /** The mail that an earlier request with this key made. Throws if that had other content. */
  Optional<UUID> earlier(Idempotency idempotency) {
    return jdbc.sql("select id, fingerprint from notification where idempotency_key = ?")
        .param(idempotency.key())
        .query((row, _) -> {
          idempotency.requireSameAs(row.getString("fingerprint"));
          return row.getObject("id", UUID.class);
        })
        .optional();
  }

  /**
   * Returns the id of the committed record: this one's, or that of a request that won the race for
   * its key.
   */
  UUID store(Request request, @Nullable Idempotency idempotency) {
    boolean waits = request.sendAt() != null && request.sendAt().isAfter(clock.instant());
    return database.inTransaction(() -> {
      if (!insert(request, waits, idempotency)) {
        return earlier(requireNonNull(idempotency)).orElseThrow();
      }
      if (!waits) {
        outbox.publish(new SendMail(request.id()));
      }
      return request.id();
    });
  }

  /** Ends a mail, if its time has not come. */
  void withdraw(UUID id) {
    jdbc.sql(
            "update notification set status = 'EXPIRED', waits_until = null where id = ? and waits_until is not null")
        .param(id)
        .update();
  }

  /** The mail, if its record holds what it is rendered from. */
  Optional<Stored> find(UUID id) {
    return jdbc.sql(
            """
            select topic, about_order, reference, part, recipient, recipient_name, template, locale, variables
            from notification where id = ? and variables is not null
            """)
        .param(id)
        .query(Requests::stored)
        .optional();
  }

  @Scheduled(fixedDelayString = "1s")
  void releaseThoseDue() {
    for (boolean more = true; more && !database.dependency().isDown(); ) {
      more = database.inTransaction(this::releaseSome) == RELEASED_AT_ONCE;
    }
  }

  private int releaseSome() {
    return jdbc.sql(
            """
            update notification set waits_until = null
            where id = any (array(
              select id from notification where waits_until <= now()
              order by waits_until limit ? for update skip locked))
            returning id, correlation_id
            """)
        .param(RELEASED_AT_ONCE)
        .query((row, number) -> {
          outbox.publish(
              new SendMail(row.getObject(1, UUID.class)), Correlation.of(row.getString(2), null));
          return number;
        })
        .list()
        .size();
  }

  private boolean insert(Request request, boolean waits, @Nullable Idempotency idempotency) {
    Topic topic = request.topic();
    Draft draft = request.draft();
    OffsetDateTime sendAt =
        request.sendAt() == null ? null : request.sendAt().atOffset(ZoneOffset.UTC);
    return jdbc.sql(
                """
                insert into notification
                  (id, topic, about_order, part, reference, recipient, template, subject, recipient_name, locale,
                   variables, resend_of, send_at, waits_until, correlation_id, idempotency_key, fingerprint)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                on conflict do nothing
                """)
            .params(request.id(), topic.id(), topic.isOrder(), topic.part())
            .param(topic.reference())
            .params(draft.to().address(), draft.template(), request.subject())
            .param(draft.to().name())
            .param(draft.locale())
            .param(draft.storedVariables())
            .param(request.resendOf())
            .param(sendAt)
            .param(waits ? sendAt : null)
            .param(Correlation.current().id())
            .param(idempotency == null ? null : idempotency.key())
            .param(idempotency == null ? null : idempotency.fingerprint())
            .update()
        == 1;
  }

  private static Stored stored(ResultSet row, int number) throws SQLException {
    return new Stored(
        new Topic(
            row.getObject("topic", UUID.class),
            row.getBoolean("about_order"),
            row.getString("reference"),
            row.getString("part")),
        new Draft(
            new Mailbox(row.getString("recipient"), row.getString("recipient_name")),
            row.getString("template"),
            row.getString("locale"),
            Draft.variablesOf(row.getString("variables"))));
  }

  record Request(
      UUID id,
      Topic topic,
      Draft draft,
      String subject,
      @Nullable Instant sendAt,
      @Nullable UUID resendOf) {}

  record Stored(Topic topic, Draft draft) {}
}
