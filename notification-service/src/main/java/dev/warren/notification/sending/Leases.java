package dev.warren.notification.sending;

import dev.warren.notification.erasure.Tombstones;
import dev.warren.notification.suppression.Suppressions;
import dev.warren.runtime.Ids;
import dev.warren.runtime.database.Columns;
import dev.warren.runtime.database.Database;
import dev.warren.runtime.database.GroupCommit;
import dev.warren.runtime.work.Phase;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Records mails and leases them to this instance, on the database's clock. All consumers share a
 * commit, since the broker deals a burst out among them one mail at a time.
 */
@Component
class Leases extends GroupCommit<Collection<Claim>, List<Leases.Lease>> {
  static final Duration TERM = Duration.ofSeconds(10);

  private final UUID instance = UUID.randomUUID();
  private final JdbcClient jdbc;

  Leases(JdbcClient jdbc, Database database) {
    super("mail-leases", Phase.RECORDING, database);
    this.jdbc = jdbc;
  }

  UUID instance() {
    return instance;
  }

  /**
   * Returns those that are granted. No two callers may ask for the same mail at once.
   *
   * @param urgent whether to commit alone, so that no lock on another mail holds these up
   */
  List<Lease> take(Collection<Claim> claims, boolean urgent) {
    return urgent ? lease(claims) : commit(claims);
  }

  @Override
  protected List<List<Lease>> write(List<Collection<Claim>> batch) {
    Map<Mail.Key, Lease> granted =
        lease(batch.stream().flatMap(Collection::stream).toList()).stream()
            .collect(Collectors.toMap(Lease::key, Function.identity()));
    return batch.stream()
        .map(claims ->
            claims.stream()
                .map(claim -> granted.get(claim.mail().key()))
                .filter(Objects::nonNull)
                .toList())
        .toList();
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
        .params(instance, TERM.toSeconds())
        .param(Columns.of(claims, _ -> Ids.next()))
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
        .query((row, _) ->
            new Lease(
                Mail.Key.of(row),
                row.getObject("id", UUID.class),
                row.getBoolean("suppressed"),
                Columns.instant(row, "erased_at")))
        .list();
  }

  record Lease(Mail.Key key, UUID id, boolean suppressed, @Nullable Instant erasedAt) {}
}
