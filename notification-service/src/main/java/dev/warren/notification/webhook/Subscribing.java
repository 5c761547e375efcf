package dev.warren.notification.webhook;

import static java.util.Objects.requireNonNullElse;

import dev.warren.messages.Events;
import dev.warren.runtime.EventBindings;
import dev.warren.runtime.database.Database;
import dev.warren.runtime.http.Problem;
import dev.warren.runtime.work.BusyException;
import java.util.HashSet;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/**
 * Changes subscriptions and the broker's bindings together. Only wanted events are queued, so a
 * shop without webhooks pays nothing for them. A binding comes before its row and goes after it:
 * one too many is harmless.
 */
@Component
class Subscribing {
  private static final Logger log = LoggerFactory.getLogger(Subscribing.class);

  private final Webhooks webhooks;
  private final EventBindings bindings;
  private final Database database;

  Subscribing(Webhooks webhooks, EventBindings bindings, Database database) {
    this.webhooks = webhooks;
    this.bindings = bindings;
    this.database = database;
  }

  Webhook add(String url, List<String> events) {
    return alone(() -> {
      if (webhooks.all().size() >= Webhooks.MAX_WEBHOOKS) {
        throw new Problem(
            HttpStatus.CONFLICT,
            "There are " + Webhooks.MAX_WEBHOOKS + " webhooks already; delete one");
      }
      bindings.bind(Webhook.typesOf(events));
      return webhooks.insert(url, events);
    });
  }

  /** Leaves alone what is not given. */
  Webhook change(
      UUID id, @Nullable String url, @Nullable List<String> events, @Nullable Boolean enabled) {
    Webhook changed =
        alone(() -> {
          Webhook old = webhooks.read(id);
          List<String> patterns = requireNonNullElse(events, old.events());
          boolean on = requireNonNullElse(enabled, old.enabled());
          if (on) {
            bindings.bind(Webhook.typesOf(patterns));
          }
          webhooks.update(
              id,
              requireNonNullElse(url, old.url()),
              patterns,
              on
                  ? null
                  : requireNonNullElse(old.disabledBecause(), "It was disabled through the API"));
          return webhooks.read(id);
        });
    unbindUnwanted();
    return changed;
  }

  void remove(UUID id) {
    webhooks.delete(webhooks.read(id).id());
    unbindUnwanted();
  }

  private void unbindUnwanted() {
    try {
      alone(() -> {
        var unwanted = new HashSet<>(Events.TYPES);
        unwanted.removeAll(webhooks.types());
        bindings.unbind(unwanted);
        return unwanted;
      });
    } catch (BusyException e) {
      log.info(
          "Events that no webhook wants are queued and dropped until the next change: {}",
          e.getMessage());
    }
  }

  private <T> T alone(Supplier<T> work) {
    return database.inTransaction(() -> {
      webhooks.lock();
      return work.get();
    });
  }
}
