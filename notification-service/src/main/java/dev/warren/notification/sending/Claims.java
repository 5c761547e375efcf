package dev.warren.notification.sending;

import static java.util.Objects.requireNonNull;

import dev.warren.notification.erasure.Tombstones;
import dev.warren.notification.history.Notifications;
import dev.warren.notification.suppression.Suppressions;
import dev.warren.runtime.Ids;
import dev.warren.runtime.database.Columns;
import dev.warren.runtime.database.Filter;
import dev.warren.runtime.work.BackgroundLoop;
import dev.warren.runtime.work.Phase;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Records mails and leases them to this instance, on the database's clock. A lease is short and is
 * renewed in the background, so a slow mail server loses none and a crash holds mail up only
 * briefly.
 */
@Component
class Claims extends BackgroundLoop {
  private static final Duration LEASE = Duration.ofSeconds(10);

  private final UUID instance = UUID.randomUUID();
  private final Map<Mail.Key, Claim> inWork = new ConcurrentHashMap<>();
  private final JdbcClient jdbc;
  private final Notifications notifications;

  Claims(JdbcClient jdbc, Notifications notifications) {
    super("mail-leases", Phase.RECORDING, LEASE.dividedBy(5));
    this.jdbc = jdbc;
    this.notifications = notifications;
  }

  UUID instance() {
    return instance;
  }

  /** Asks for each claim. The caller must {@link #release} them, also if this throws. */
  void request(List<Claim> claims) {
    var asked = new LinkedHashMap<Mail.Key, Claim>();
    for (Claim claim : claims) {
      if (inWork.putIfAbsent(claim.mail().key(), claim) == null) {
        asked.put(claim.mail().key(), claim);
      }
    }
    long until = System.nanoTime() + LEASE.toNanos();
    for (Lease lease : lease(asked.values())) {
      Claim granted = requireNonNull(asked.remove(lease.key()));
      if (lease.erasedAt() != null && lease.erasedAt().isAfter(granted.mail().cause().time())) {
        notifications.blank(new Filter().and("id = ?::uuid", lease.id()));
        granted.markFinished();
        continue;
      }
      granted.hold(lease.id(), until);
      if (lease.suppressed()) {
        granted.markSuppressed();
      }
    }
    if (!asked.isEmpty()) {
      finished(asked.keySet()).forEach(key -> requireNonNull(asked.get(key)).markFinished());
    }
  }

  boolean wasResent(Mail.Key key) {
    return jdbc.sql(
            """
    select exists (
      select from notification as first join notification as copy using (topic, template)
      where topic = ? and template = ? and first.part = ? and copy.resend_of = first.id
        and copy.status in ('QUEUED', 'SENT'))
    """)
        .params(key.topic(), key.template(), key.part())
        .query(Boolean.class)
        .single();
  }

  /** Stops renewing. A lease on a mail that was not tried runs out by itself. */
  void release(List<Claim> claims) {
    claims.forEach(claim -> inWork.remove(claim.mail().key(), claim));
  }

  @Override
  protected void step() {
    var held = new HashMap<UUID, Claim>();
    inWork.values().forEach(claim -> claim.id().ifPresent(id -> held.put(id, claim)));
    if (held.isEmpty()) {
      return;
    }
    long until = System.nanoTime() + LEASE.toNanos();
    jdbc.sql(
            """
            update notification set claimed_until = now() + make_interval(secs => ?)
            where id = any (array(
              select id from notification where id = any (?::uuid[]) and claimed_by = ?
              for update skip locked))
            returning id
            """)
        .param(LEASE.toSeconds())
        .param(Columns.of(held.keySet()))
        .param(instance)
        .query((row, number) -> row.getObject(1, UUID.class))
        .list()
        .forEach(id -> requireNonNull(held.get(id)).hold(id, until));
  }

  /** A failed or suppressed mail is leased again: that is how its dead letter is replayed. */
  private List<Lease> lease(Collection<Claim> claims) {
    return jdbc.sql(
            """
            insert into notification (id, topic, template, part, about_order, reference, recipient, recipient_name, subject,
               locale, variables, claimed_by, claimed_until)
            select mail.*, ?, now() + make_interval(secs => ?)
            from unnest(?::uuid[], ?::uuid[], ?::text[], ?::text[], ?::boolean[], ?::text[], ?::text[],
                        ?::text[], ?::text[], ?::text[], ?::text[]) as mail
            order by 2, 3, 4
            on conflict (topic, template, part) do update
              set status = 'QUEUED', recipient = excluded.recipient, subject = excluded.subject,
                  claimed_by = excluded.claimed_by, claimed_until = excluded.claimed_until
              where notification.status in ('QUEUED', 'FAILED', 'SUPPRESSED')
                and (notification.claimed_by is null or notification.claimed_by = excluded.claimed_by
                     or notification.claimed_until < now())
            returning topic, template, part, id,
            """
                + Suppressions.lists("recipient")
                + " as suppressed, "
                + Tombstones.timeOf("recipient", "topic::text")
                + " as erased_at")
        .params(instance, LEASE.toSeconds())
        .param(Columns.of(claims, claim -> Ids.next()))
        .param(Columns.of(claims, claim -> claim.mail().topic().id()))
        .param(Columns.of(claims, claim -> claim.mail().draft().template()))
        .param(Columns.of(claims, claim -> claim.mail().topic().part()))
        .param(Columns.of(claims, claim -> claim.mail().topic().isOrder()))
        .param(Columns.of(claims, claim -> claim.mail().topic().reference()))
        .param(Columns.of(claims, claim -> claim.mail().draft().to().address()))
        .param(Columns.of(claims, claim -> claim.mail().draft().to().name()))
        .param(Columns.of(claims, Claim::subject))
        .param(Columns.of(claims, claim -> claim.mail().draft().locale()))
        .param(Columns.of(claims, claim -> claim.mail().draft().storedVariables()))
        .query(
            (row, number) ->
                new Lease(
                    key(row),
                    row.getObject("id", UUID.class),
                    row.getBoolean("suppressed"),
                    Columns.instant(row, "erased_at")))
        .list();
  }

  private List<Mail.Key> finished(Set<Mail.Key> keys) {
    return jdbc.sql(
            """
            select topic, template, part from notification
            join unnest(?::uuid[], ?::text[], ?::text[]) as mail (topic, template, part)
              using (topic, template, part)
            where status in ('SENT', 'EXPIRED')
            """)
        .param(Columns.of(keys, Mail.Key::topic))
        .param(Columns.of(keys, Mail.Key::template))
        .param(Columns.of(keys, Mail.Key::part))
        .query((row, number) -> key(row))
        .list();
  }

  private static Mail.Key key(ResultSet row) throws SQLException {
    return new Mail.Key(
        row.getObject("topic", UUID.class), row.getString("template"), row.getString("part"));
  }

  private record Lease(Mail.Key key, UUID id, boolean suppressed, @Nullable Instant erasedAt) {}
}
