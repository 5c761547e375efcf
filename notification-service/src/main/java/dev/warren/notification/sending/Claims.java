package dev.warren.notification.sending;

import static java.util.Objects.requireNonNull;

import dev.warren.notification.history.Notifications;
import dev.warren.runtime.database.Columns;
import dev.warren.runtime.database.Filter;
import dev.warren.runtime.work.BackgroundLoop;
import dev.warren.runtime.work.Phase;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * The mails that this instance has in work. Their leases are short and are renewed in the
 * background, so a slow mail server loses none and a crash holds mail up only briefly.
 */
@Component
class Claims extends BackgroundLoop {

  private final Map<Mail.Key, Claim> inWork = new ConcurrentHashMap<>();
  private final JdbcClient jdbc;
  private final Leases leases;
  private final Notifications notifications;

  Claims(JdbcClient jdbc, Leases leases, Notifications notifications) {
    super("lease-renewals", Phase.RECORDING, Leases.TERM.dividedBy(5));
    this.jdbc = jdbc;
    this.leases = leases;
    this.notifications = notifications;
  }

  /** Asks for each claim. The caller must {@link #release} them, also if this throws. */
  void request(List<Claim> claims, boolean urgent) {
    var asked = new LinkedHashMap<Mail.Key, Claim>();
    for (Claim claim : claims) {
      if (inWork.putIfAbsent(claim.mail().key(), claim) == null) {
        asked.put(claim.mail().key(), claim);
      }
    }
    long until = System.nanoTime() + Leases.TERM.toNanos();
    for (Leases.Lease lease : leases.take(asked.values(), urgent)) {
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
    long until = System.nanoTime() + Leases.TERM.toNanos();
    jdbc.sql(
            """
            update notification set claimed_until = now() + make_interval(secs => ?)
            where id = any (array(
              select id from notification where id = any (?::uuid[]) and claimed_by = ?
              for update skip locked))
            returning id
            """)
        .param(Leases.TERM.toSeconds())
        .param(Columns.of(held.keySet()))
        .param(leases.instance())
        .query((row, _) -> row.getObject(1, UUID.class))
        .list()
        .forEach(id -> requireNonNull(held.get(id)).hold(id, until));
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
        .query((row, _) -> Mail.Key.of(row))
        .list();
  }
}
