package dev.warren.launcher.bench;

import dev.warren.launcher.Throwaway;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Runs the parts of the benchmark that were asked for. */
public final class Bench {
  private final Options options;
  private final Optional<Workload> realOrders;
  private final Rig rig;
  private final Rounds rounds;

  private Bench(Path project, Options options, Throwaway data) throws IOException {
    this.options = options;
    this.realOrders = Optional.ofNullable(options.orders()).map(Workload::from);
    this.rig = new Rig(project, data);
    this.rounds = new Rounds(rig.sink);
  }

  public static void run(Path project, List<String> arguments) throws IOException {
    Options options = Options.parse(arguments);
    report(
        "%d processors, Java %s. Each figure is a median of %d rounds, with their range.",
        Runtime.getRuntime().availableProcessors(), Runtime.version(), options.rounds());
    var data = new Throwaway("bench");
    new Bench(project, options, data).carryOut();
    data.wentWell();
  }

  @SuppressWarnings("AnnotateFormatMethod") // That annotation would be a dependency.
  static void report(String format, Object... values) {
    System.out.printf(Locale.ROOT, format + "%n", values);
  }

  private void carryOut() {
    if (!Set.of(Options.Part.OVERLOAD).containsAll(options.parts())) {
      measureAsShipped();
    }
    if (wants(Options.Part.OVERLOAD)) {
      report("On heaps of 256 MB:");
      warmWarren(Map.of("_JAVA_OPTIONS", "-Xmx256m")).overload();
    }
  }

  private void measureAsShipped() {
    Solo solo = warmWarren(Map.of());
    if (wants(Options.Part.ALONE)) {
      solo.rate(Workload.THREE_LINES);
      solo.memory();
      realOrders.ifPresent(solo::rate);
    }
    if (options.needsBaseline()) {
      compare(solo);
    }
    if (wants(Options.Part.DISTANT)) {
      compareAtADistance(solo);
    }
    if (wants(Options.Part.BACKLOG)) {
      solo.backlog();
    }
    if (wants(Options.Part.STORED)) {
      new Stored(rig, rounds, options, solo.warren()).measure();
      solo.memory();
    }

    if (wants(Options.Part.AFTER)) {
      new AfterTheOrder(rig, rounds, options).measure();
    }
    if (wants(Options.Part.LIVE)) {
      new Audience(rig, rounds, options, solo.warren()).measure();
      solo.memory();
    }
    if (wants(Options.Part.MESSAGES)) {
      new ByMessage(rig, rounds, options).measure();
    }
    if (wants(Options.Part.START)) {
      solo.starts();
    }
    solo.warren().stop();
  }

  private void compare(Solo solo) {
    Contender baseline = warmBaseline(Map.of());
    var comparison = new Comparison(rig, rounds, options, solo.warren(), baseline);
    if (wants(Options.Part.RATE) || wants(Options.Part.LATENCY)) {
      double baselineRate = comparison.rates(Workload.THREE_LINES);
      solo.memory();
      if (wants(Options.Part.LATENCY)) {
        comparison.delays(baselineRate);
      }
    }
    if (wants(Options.Part.HOT)) {
      comparison.rates(Workload.ONE_SKU);
    }
    if (wants(Options.Part.REAL) && realOrders.isPresent()) {
      comparison.rates(realOrders.get());
      solo.memory();
    }
    baseline.stop();
  }

  /** Each of the baseline's consumers has one connection, so it gets as many as Warren has. */
  private void compareAtADistance(Solo solo) {
    Contender baseline =
        warmBaseline(Map.of("SPRING_RABBITMQ_LISTENER_SIMPLE_CONCURRENCY", rig.smtpConnections()));
    new Comparison(rig, rounds, options, solo.warren(), baseline).distantMailServer();
    baseline.stop();
  }

  private Contender warmBaseline(Map<String, String> mailSettings) {
    Contender baseline = rig.baseline(mailSettings);
    baseline.start();
    rig.stockBaseline(Workload.THREE_LINES.skus());
    warmUp(baseline);
    return baseline;
  }

  private Solo warmWarren(Map<String, String> settings) {
    Contender warren = rig.warren(settings);
    warren.start();
    rig.stockWarren(Workload.THREE_LINES.skus());
    warmUp(warren);
    return new Solo(rig, rounds, options, warren);
  }

  private void warmUp(Contender contender) {
    long end = System.nanoTime() + options.warmUp().toNanos();
    System.out.print("Warming up " + contender.name() + ":");
    while (System.nanoTime() - end < 0) {
      System.out.print(
          " " + Math.round(rounds.rate(contender, Workload.THREE_LINES, options.round())));
    }
    System.out.println();
  }

  private boolean wants(Options.Part part) {
    return options.parts().contains(part);
  }
}
