package dev.warren.launcher.bench;

import java.time.Duration;
import java.util.function.ToDoubleFunction;

/** Lets Warren and the baseline take turns, since a machine's speed drifts. */
record Comparison(Rig rig, Rounds rounds, Options options, Contender warren, Contender baseline) {
  private static final int ORDERS_FOR_A_DISTANT_SERVER = 1000;

  /** Returns the baseline's median. */
  double rates(Workload workload) {
    rig.stockWarren(workload.skus());
    rig.stockBaseline(workload.skus());
    // The compiler optimises for the load that it has seen.
    rounds.rate(warren, workload, options.round());
    rounds.rate(baseline, workload, options.round());
    return rates(workload.name(), contender -> rounds.rate(contender, workload, options.round()));
  }

  void distantMailServer() {
    rig.sink.moveTo(Duration.ofMillis(20));
    rates(
        "a mail server 20 ms away",
        contender ->
            rounds.rate(
                contender, Workload.THREE_LINES, Traffic.flatOut(ORDERS_FOR_A_DISTANT_SERVER)));
    rig.sink.moveTo(Duration.ZERO);
  }

  void delays(double baselineRate) {
    var ours = new Sample();
    var theirs = new Sample();
    var oursBusy = new Sample();
    Traffic calm = Traffic.steady(baselineRate / 2, options.round());
    Traffic busy = Traffic.steady(baselineRate * 3, options.round());
    // Code that runs once for each batch has hardly run at full load.
    Traffic warmUp = Traffic.steady(calm.rate(), options.warmUp().dividedBy(2));
    rounds.delays(baseline, warmUp);
    rounds.delays(warren, warmUp);
    for (int round = 0; round < options.rounds(); round++) {
      theirs.add(rounds.delays(baseline, calm).quantile(0.99));
      ours.add(rounds.delays(warren, calm).quantile(0.99));
      oursBusy.add(rounds.delays(warren, busy).quantile(0.99));
    }
    Bench.report(
        "p99 in ms at %.0f a second: Warren %s, baseline %s",
        calm.rate(), ours.format("%.0f"), theirs.format("%.0f"));
    Bench.report("p99 in ms at %.0f a second: Warren %s", busy.rate(), oursBusy.format("%.0f"));
  }

  private double rates(String name, ToDoubleFunction<Contender> turn) {
    var ours = new Sample();
    var theirs = new Sample();
    var ratios = new Sample();
    for (int round = 0; round < options.rounds(); round++) {
      double own = turn.applyAsDouble(warren);
      double other = turn.applyAsDouble(baseline);
      ours.add(own);
      theirs.add(other);
      ratios.add(own / other);
    }
    Bench.report(
        "Orders a second, %s: Warren %s, baseline %s, ratio %s",
        name, ours.format("%.0f"), theirs.format("%.0f"), ratios.format("%.1f"));
    return theirs.median();
  }
}
