package dev.warren.runtime.deadletter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.warren.runtime.Blocker;
import dev.warren.runtime.DeadLetters;
import dev.warren.runtime.broker.BrokerAdmin;
import dev.warren.runtime.broker.Topology;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;

/** Reads the service's dead letters, and changes nothing. */
final class Shelf implements DeadLetters {
  private static final Duration INDEX_LIFE = Duration.ofMinutes(1);
  private static final Duration INDEX_REST = Duration.ofSeconds(5);
  private static final Index NO_INDEX = new Index(-1, Instant.EPOCH, Map.of());

  private final Scans scans;
  private final BrokerAdmin admin;
  private final Topology topology;
  private final Clock clock;
  private final ReentrantLock indexing = new ReentrantLock();
  private volatile Index index = NO_INDEX;

  Shelf(Scans scans, BrokerAdmin admin, Topology topology, Clock clock) {
    this.scans = scans;
    this.admin = admin;
    this.topology = topology;
    this.clock = clock;
  }

  @Override
  public long countInAllServices() {
    return topology.deadLetterQueues().stream().mapToLong(admin::depthOf).sum();
  }

  @Override
  public Optional<Blocker> blockerOf(UUID orderId, String queue) {
    return Optional.ofNullable(currentIndex().letters().get(orderId + " " + queue))
        .map(letter ->
            new Blocker(
                Blocker.Code.DEAD_LETTERED,
                "Its " + letter.type() + " message is a dead letter: " + letter.cause(),
                "Remove the cause, then replay the dead letter " + letter.id()));
  }

  void forgetIndex() {
    index = NO_INDEX;
  }

  /**
   * A timeline that is watched asks again and again, so the queue is read anew only when it has
   * changed, not too often, and by one of the askers.
   */
  private Index currentIndex() {
    Duration age = Duration.between(index.at(), clock.instant());
    if (age.compareTo(INDEX_REST) > 0 && indexing.tryLock()) {
      try {
        long depth = scans.depth();
        if (depth != index.depth() || age.compareTo(INDEX_LIFE) > 0) {
          var newest = new HashMap<String, DeadLetter>();
          read(letter -> !letter.orderIds().isEmpty())
              .letters()
              .forEach(letter ->
                  letter
                      .orderIds()
                      .forEach(id -> newest.putIfAbsent(id + " " + letter.queue(), letter)));
          index = new Index(depth, clock.instant(), newest);
        }
      } finally {
        indexing.unlock();
      }
    }
    return index;
  }

  /** Newest first. */
  Found read(Predicate<DeadLetter> wanted) {
    var letters = new HashMap<String, DeadLetter>();
    boolean complete =
        scans.run(
            (letter, _) -> {
              if (wanted.test(letter)) {
                letters.put(letter.id(), letter);
              }
            },
            Scan::isComplete);
    return new Found(
        letters.values().stream().sorted(Comparator.comparing(Shelf::position).reversed()).toList(),
        complete);
  }

  /** Sorts by age, and stays the same while other letters come and go. */
  static String position(DeadLetter letter) {
    return HexFormat.of()
            .toHexDigits(letter.deadAt() == null ? 0 : letter.deadAt().getEpochSecond())
        + letter.id();
  }

  Optional<Opened> open(String id) {
    var found = new ArrayList<Opened>();
    return scans.run(
        (letter, delivery) -> {
          if (letter.id().equals(id)) {
            found.add(new Opened(letter, new String(delivery.getBody(), UTF_8)));
          }
        },
        _ -> found.stream().findFirst());
  }

  record Found(List<DeadLetter> letters, boolean complete) {}

  /** A dead letter with its body, in which bytes that are not UTF-8 show as U+FFFD. */
  @Schema(name = "OpenedDeadLetter")
  record Opened(@JsonUnwrapped DeadLetter letter, String body) {}

  private record Index(long depth, Instant at, Map<String, DeadLetter> letters) {}
}
