package dev.warren.runtime.deadletter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.Delivery;
import dev.warren.messages.order.Customer;
import dev.warren.runtime.Eraser;
import dev.warren.runtime.broker.Broker;
import dev.warren.runtime.broker.ConfirmingPublisher;
import dev.warren.runtime.broker.Outgoing;
import dev.warren.runtime.consuming.HandlerCatalog;
import dev.warren.runtime.consuming.Moves;
import dev.warren.runtime.json.CloudEvent;
import dev.warren.runtime.schedule.RetentionSettings;
import dev.warren.runtime.work.BusyException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Gatherers;

/**
 * Replays and discards chosen dead letters. One leaves its queue only after its audit row is
 * written.
 */
final class Remedies implements Eraser {
  private static final int AT_ONCE = 500;

  private final Scans scans;
  private final HandlerCatalog handlers;
  private final Shelf shelf;
  private final Audit audit;
  private final ConfirmingPublisher publisher;
  private final RetentionSettings keep;
  private final Clock clock;

  Remedies(
      Scans scans,
      HandlerCatalog handlers,
      Shelf shelf,
      Audit audit,
      Broker broker,
      RetentionSettings keep,
      Clock clock) {
    this.scans = scans;
    this.shelf = shelf;
    this.handlers = handlers;
    this.audit = audit;
    this.keep = keep;
    this.clock = clock;
    // Used only within a scan, and so by one thread at a time.
    this.publisher = broker.newPublisher();
  }

  Remedy replay(Set<String> ids, Audit.Actor actor) {
    return act(ids, Audit.Action.REPLAYED, actor, this::sendBack);
  }

  Remedy discard(Set<String> ids, Audit.Actor actor) {
    return act(ids, Audit.Action.DISCARDED, actor, _ -> Map.of());
  }

  /**
   * A letter about someone else stays, even if it mentions the address. One that only names one of
   * the orders holds nothing personal, and is still work to do.
   */
  @Override
  public Map<String, Integer> erase(Customer customer) {
    Pattern address =
        Pattern.compile(
            "(?<![\\p{L}\\p{N}._%+'&=/#!$*?^`{|}~-])"
                + Pattern.quote(customer.email())
                + "(?![\\p{L}\\p{N}-]|\\.[\\p{L}\\p{N}])",
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    Set<UUID> orders = new HashSet<>(customer.orderIds());
    Remedy done =
        act(
            (letter, delivery) ->
                CloudEvent.outlineOf(delivery.getBody())
                    .map(CloudEvent.Outline::data)
                    .flatMap(CloudEvent.About::address)
                    .map(own ->
                        own.strip().equalsIgnoreCase(customer.email())
                            || orders.contains(letter.orderId()))
                    .orElseGet(() -> address.matcher(new String(delivery.getBody(), UTF_8)).find()),
            Set.of(),
            Audit.Action.DISCARDED,
            new Audit.Actor("an erasure", null),
            _ -> Map.of());
    if (!done.complete()) {
      throw new BusyException(
          "there are more dead letters than one scan can read; replay or discard some");
    }
    return Map.of("deadLetters", done.done().size());
  }

  private Remedy act(Set<String> ids, Audit.Action action, Audit.Actor actor, Step step) {
    return act((letter, _) -> ids.contains(letter.id()), ids, action, actor, step);
  }

  private Remedy act(
      BiPredicate<DeadLetter, Delivery> wanted,
      Set<String> expected,
      Audit.Action action,
      Audit.Actor actor,
      Step step) {
    var chosen = new ArrayList<Held>();
    return scans.run(
        (letter, delivery) -> {
          if (wanted.test(letter, delivery)) {
            chosen.add(new Held(letter, delivery));
          }
        },
        scan -> {
          var done = new LinkedHashSet<String>();
          var skipped = new LinkedHashMap<String, String>();
          for (List<Held> some : chosen.stream().gather(Gatherers.windowFixed(AT_ONCE)).toList()) {
            skipped.putAll(step.take(some));
            List<Held> leaving =
                some.stream().filter(held -> !skipped.containsKey(held.letter().id())).toList();
            audit.record(action, actor, leaving.stream().map(Held::letter).toList());
            scan.remove(leaving.stream().map(Held::delivery).toList());
            leaving.forEach(held -> done.add(held.letter().id()));
          }
          shelf.forgetIndex();
          return new Remedy(
              List.copyOf(done),
              skipped.entrySet().stream()
                  .map(each -> new Skipped(each.getKey(), each.getValue()))
                  .toList(),
              expected.stream()
                  .filter(id -> !done.contains(id) && !skipped.containsKey(id))
                  .toList(),
              scan.isComplete());
        });
  }

  private Map<String, String> sendBack(List<Held> letters) {
    var skipped = new HashMap<String, String>();
    var copies = new LinkedHashMap<Outgoing, String>();
    for (Held held : letters) {
      String queue = requireNonNullElse(held.letter().queue(), "");
      handlers
          .objectionToReplay(queue, held.delivery().getBody(), clock.instant().minus(keep.mail()))
          .ifPresentOrElse(
              why -> skipped.put(held.letter().id(), why),
              () -> copies.put(Moves.afresh(held.delivery(), queue), held.letter().id()));
    }
    try {
      publisher
          .publish(List.copyOf(copies.keySet()))
          .forEach((copy, why) ->
              skipped.put(copies.get(copy), "The broker refused it: " + why.cause()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return skipped;
  }

  /**
   * What became of the chosen letters.
   *
   * @param skipped these stay where they are
   * @param notFound dealt with before or, unless the scan was complete, beyond its end
   */
  record Remedy(
      List<String> done, List<Skipped> skipped, List<String> notFound, boolean complete) {}

  record Skipped(String id, String why) {}

  private record Held(DeadLetter letter, Delivery delivery) {}

  /** Does what must come before letters leave, and says which of them must stay, and why. */
  private interface Step {
    Map<String, String> take(List<Held> letters);
  }
}
