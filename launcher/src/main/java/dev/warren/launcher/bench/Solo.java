package dev.warren.launcher.bench;

import dev.warren.launcher.Child;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What is measured of Warren alone. */
record Solo(Rig rig, Rounds rounds, Options options, Contender warren) {
  private static final int BACKLOG = 200_000;
  private static final Duration OVERLOAD = Duration.ofSeconds(30);

  /** Reports where the processors' time goes, and returns the median rate. */
  double rate(Workload workload) {
    rig.stockWarren(workload.skus());
    var parts = new ArrayList<>(warren.processes());
    parts.addAll(List.of(rig.servers.postgres(), rig.servers.broker()));
    List<Duration> before = parts.stream().map(Child::processorTime).toList();
    long mailsBefore = rig.sink.taken();
    var rates = new Sample();
    for (int round = 0; round < options.rounds(); round++) {
      rates.add(rounds.rate(warren, workload, options.round()));
    }
    long orders = rig.sink.taken() - mailsBefore;
    Bench.report(
        "Orders a second, %s: Warren %s%n  Microseconds of processor for each: %s",
        workload.name(),
        rates.format("%.0f"),
        IntStream.range(0, parts.size())
            .mapToObj(part ->
                parts.get(part).name()
                    + " "
                    + parts
                            .get(part)
                            .processorTime()
                            .minus(before.get(part))
                            .dividedBy(orders)
                            .toNanos()
                        / 1000)
            .collect(Collectors.joining(", ")));
    return rates.median();
  }

  /** The most since the services started. */
  void memory() {
    Bench.report(
        "  Peak resident MB: %s",
        warren.processes().stream()
            .map(service -> service.name() + " " + service.peakResidentMegabytes())
            .collect(Collectors.joining(", ")));
  }

  void backlog() {
    rig.sink.setAway(true);
    int accepted =
        rounds
            .place(warren, Workload.THREE_LINES, Traffic.flatOut(BACKLOG), System.nanoTime())
            .accepted();
    long start = System.nanoTime();
    rig.sink.setAway(false);
    rounds.awaitMails();
    Bench.report(
        "A backlog of %d mails drains in %.0f s", accepted, (rig.sink.lastTaken() - start) / 1e9);
    memory();
  }

  void starts() {
    warren.stop();
    for (Child service : warren.processes()) {
      var seconds = new Sample();
      for (int round = 0; round < options.rounds(); round++) {
        long start = System.nanoTime();
        service.start().awaitReady();
        seconds.add((System.nanoTime() - start) / 1e9);
        service.close();
      }
      Bench.report("Seconds from start to ready, %s: %s", service.name(), seconds.format("%.1f"));
    }
  }

  void overload() {
    double capacity = rate(Workload.THREE_LINES);
    Traffic flood = Traffic.steady(3 * capacity, OVERLOAD);
    long start = System.nanoTime();
    Driver.Answers answers = rounds.place(warren, Workload.THREE_LINES, flood, start);
    rounds.awaitMails();
    Bench.report(
        "At %.0f requests a second for %d s: %d accepted and mailed, the last after %.0f s; %d refused with Retry-After; %d found no free connection",
        flood.rate(),
        OVERLOAD.toSeconds(),
        answers.accepted(),
        (rig.sink.lastTaken() - start) / 1e9,
        answers.refused(),
        flood.orders() - answers.accepted() - answers.refused());
    Bench.report(
        "  Afterwards, p99 at a tenth of that: %.0f ms",
        rounds.delays(warren, Traffic.steady(flood.rate() / 10, options.round())).quantile(0.99));
    memory();
  }
}
