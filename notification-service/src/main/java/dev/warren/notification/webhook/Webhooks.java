package dev.warren.notification.webhook;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.warren.runtime.EventBindings;
import dev.warren.runtime.Ids;
import dev.warren.runtime.database.Columns;
import dev.warren.runtime.http.Problem;
import java.security.SecureRandom;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table of subscriptions. */
@Component
class Webhooks implements EventBindings.Wanted {
  static final int MAX_WEBHOOKS = 50;

  private static final SecureRandom RANDOM = new SecureRandom();
  private static final int SECRET_BYTES = 32;

  private final JdbcClient jdbc;

  Webhooks(JdbcClient jdbc) {
    this.jdbc = jdbc;
  }

  @Override
  public Set<String> types() {
    return enabled().stream().flatMap(webhook -> webhook.types().stream()).collect(toSet());
  }

  List<Webhook> all() {
    return jdbc.sql("select *, paused_until > now() as paused from webhook order by id")
        .query(Webhooks::webhook)
        .list();
  }

  List<Webhook> enabled() {
    return all().stream().filter(Webhook::enabled).toList();
  }

  Webhook read(UUID id) {
    return all().stream()
        .filter(webhook -> webhook.id().equals(id))
        .findAny()
        .orElseThrow(() -> Problem.notFound("webhook"));
  }

  /** Keeps every other change of subscriptions out until the transaction ends. */
  void lock() {
    jdbc.sql("select 1 from pg_advisory_xact_lock(hashtext('webhook'))")
        .query(Integer.class)
        .single();
  }

  Webhook insert(String url, List<String> events) {
    UUID id = Ids.next();
    String secret = newSecret();
    jdbc.sql("insert into webhook (id, url, events, secret) values (?, ?, ?::text[], ?)")
        .params(id, url)
        .param(Columns.of(events))
        .param(secret)
        .update();
    return read(id).showing(secret);
  }

  /** A change also ends a pause: the endpoint may be another now. */
  void update(UUID id, String url, List<String> events, @Nullable String disabledBecause) {
    jdbc.sql(
            "update webhook set url = ?, events = ?::text[], disabled_because = ?, paused_until = null where id = ?")
        .param(url)
        .param(Columns.of(events))
        .param(disabledBecause)
        .param(id)
        .update();
  }

  Webhook rotateSecret(UUID id, Duration overlap) {
    String secret = newSecret();
    jdbc.sql(
            "update webhook set old_secret = secret, old_secret_until = now() + make_interval(secs => ?), secret = ? where id = ?")
        .params(overlap.toSeconds(), secret, id)
        .update();
    return read(id).showing(secret);
  }

  /** Only while it has the URL that was called. */
  void disable(UUID id, String url, String because) {
    jdbc.sql(
            "update webhook set disabled_because = ? where id = ? and url = ? and disabled_because is null")
        .params(because, id, url)
        .update();
  }

  void resume(UUID id) {
    jdbc.sql("update webhook set paused_until = null where id = ?").param(id).update();
  }

  void pause(UUID id, String url, Duration time) {
    jdbc.sql(
            "update webhook set paused_until = greatest(paused_until, now() + make_interval(secs => ?)) where id = ? and url = ?")
        .params(time.toMillis() / 1000.0, id, url)
        .update();
  }

  void delete(UUID id) {
    jdbc.sql("delete from webhook where id = ?").param(id).update();
  }

  private static String newSecret() {
    var bytes = new byte[SECRET_BYTES];
    RANDOM.nextBytes(bytes);
    return "whsec_" + Base64.getEncoder().encodeToString(bytes);
  }

  private static Webhook webhook(ResultSet row, int number) throws SQLException {
    String disabledBecause = row.getString("disabled_because");
    return new Webhook(
        row.getObject("id", UUID.class),
        row.getString("url"),
        List.of((String[]) row.getArray("events").getArray()),
        disabledBecause == null,
        disabledBecause,
        row.getBoolean("paused") ? Columns.instant(row, "paused_until") : null,
        requireNonNull(Columns.instant(row, "created_at")),
        null);
  }
}
