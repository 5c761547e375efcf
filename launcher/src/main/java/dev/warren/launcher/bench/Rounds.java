package dev.warren.launcher.bench;

import dev.warren.launcher.LaunchException;
import dev.warren.launcher.Waiting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Puts orders through a contender, and requires one mail for each that it accepts. */
final class Rounds {
  private static final Duration LONGEST_SILENCE = Duration.ofMinutes(1);
  private static final int FIRST_ORDERS = 1000;

  private final Map<String, Double> lastRates = new HashMap<>();
  private final Sink sink;
  private int nextNumber;
  private long mailsDue;

  Rounds(Sink sink) {
    this.sink = sink;
  }

  /** A round with as many orders as took that time in the round before. */
  double rate(Contender contender, Workload workload, Duration time) {
    String key = contender.name() + workload.name();
    double expected =
        lastRates.computeIfAbsent(
            key, _ -> rate(contender, workload, Traffic.flatOut(FIRST_ORDERS)));
    double rate = rate(contender, workload, Traffic.flatOut((int) (expected * time.toSeconds())));
    lastRates.put(key, rate);
    // Records and acknowledgements come after the last mail, and are no part of the next round.
    Waiting.pause(Duration.ofSeconds(1));
    return rate;
  }

  /** Orders a second, from the first request to the last mail. */
  double rate(Contender contender, Workload workload, Traffic traffic) {
    long start = System.nanoTime();
    Driver.Answers answers = place(contender, workload, traffic, start);
    awaitMails();
    return answers.accepted() * 1e9 / (sink.lastTaken() - start);
  }

  /** Milliseconds from when each order was due to be sent until its mail. */
  Sample delays(Contender contender, Traffic traffic) {
    var delays = new Sample();
    int first = nextNumber;
    long start = System.nanoTime();
    sink.watch(number ->
        delays.add((System.nanoTime() - start - traffic.nanosUntil(number - first)) / 1e6));
    Driver.Answers answers = place(contender, Workload.THREE_LINES, traffic, start);
    awaitMails();
    sink.watch(null);
    // An order that was refused, or waited for a connection until the end, never got its mail.
    IntStream.range(answers.accepted(), traffic.orders())
        .forEach(_ -> delays.add(Double.POSITIVE_INFINITY));
    return delays;
  }

  /** Returns without waiting for the mails. */
  Driver.Answers place(Contender contender, Workload workload, Traffic traffic, long start) {
    int first = nextNumber;
    try (var driver = new Driver(contender, place -> workload.bodies().apply(first + place))) {
      Driver.Answers answers = driver.drive(traffic, start);
      nextNumber += answers.accepted() + answers.refused();
      mailsDue += answers.accepted();
      return answers;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Says that the caller is about to cause so many mails. */
  void oweMails(int count) {
    mailsDue += count;
  }

  /** The bodies of orders that the caller places in its own way. */
  List<String> next(Workload workload, int count) {
    nextNumber += count;
    return IntStream.range(nextNumber - count, nextNumber).mapToObj(workload.bodies()).toList();
  }

  void awaitMails() {
    for (long before = -1; sink.taken() < mailsDue && sink.taken() > before; ) {
      before = sink.taken();
      Waiting.until(LONGEST_SILENCE, () -> sink.taken() >= mailsDue);
    }
    if (sink.taken() != mailsDue) {
      throw new LaunchException(
          "%d orders were accepted, and %d mails came".formatted(mailsDue, sink.taken()));
    }
  }
}
