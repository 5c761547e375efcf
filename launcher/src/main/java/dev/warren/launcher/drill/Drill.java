package dev.warren.launcher.drill;

import dev.warren.launcher.LaunchException;
import dev.warren.launcher.NativeServers;
import dev.warren.launcher.Port;
import dev.warren.launcher.Ports;
import dev.warren.launcher.ServiceJars;
import dev.warren.launcher.Settings;
import dev.warren.launcher.Throwaway;
import dev.warren.launcher.Waiting;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Runs the drill and tells how it went. */
public final class Drill {
  private static final Duration PROMISED_RECOVERY = Duration.ofSeconds(15);
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);
  private static final Duration AROUND_A_CRASH = Duration.ofSeconds(3);
  private static final Duration USUAL_LAG = Duration.ofSeconds(1);
  private static final Duration QUIET = Duration.ofSeconds(5);

  private final List<String> breaches = new ArrayList<>();
  private final List<Duration> recoveries = new ArrayList<>();
  private final Options options;
  private final Stage stage;
  private final Load load;
  private final Faults faults;
  private int caughtUpTo;

  private Drill(Options options, Stage stage, List<Fault> furtherFaults) {
    this.options = options;
    this.stage = stage;
    this.load = new Load(stage, options);
    this.faults = new Faults(stage, options.seed(), furtherFaults);
  }

  /** Throws on a breach, and then keeps the logs. */
  public static void run(Path project, List<String> arguments)
      throws IOException, InterruptedException {
    Options options = Options.parse(arguments);
    System.out.println("Starting Warren for " + options);
    var data = new Throwaway("drill");
    Ports ports = Ports.allFree();
    NativeServers servers =
        data.closing(
            new NativeServers(
                project, data.folder(), new Settings(Map.of()), ports, options.cluster() ? 3 : 1));
    Stage stage =
        data.closing(
            new Stage(
                new ServiceJars(project, "target/quick", servers.configuration(), ports),
                servers.nodes().stream().map(node -> node.place().port()).toList(),
                servers.logs()));
    servers.start();
    List<String> breaches =
        new Drill(options, stage, new ServerFaults(servers, stage).all())
            .carryOut(PROMISED_RECOVERY);
    if (!breaches.isEmpty()) {
      throw new LaunchException("\nBREACH\n  " + String.join("\n  ", breaches));
    }
    data.wentWell();
    System.out.println("\nEvery promise held.");
  }

  /**
   * Returns the breaches of a drill on servers that are running and must stay so. Work must resume
   * after each fault, but is not timed.
   */
  public static List<String> runOn(ServiceJars jars, Path logs, List<String> arguments)
      throws IOException, InterruptedException {
    try (var stage = new Stage(jars, List.of(jars.servers().get(Port.RABBITMQ)), logs)) {
      return new Drill(Options.parse(arguments), stage, List.of()).carryOut(LONGEST_WAIT);
    }
  }

  private List<String> carryOut(Duration allowedRecovery) throws InterruptedException {
    stage.start();
    load.start();
    for (int number = 1; number <= options.faults(); number++) {
      awaitBacklog();
      for (Fault fault = faults.draw(); fault != null; fault = fault.sequel()) {
        deal(number, fault, allowedRecovery);
      }
    }
    load.finish();
    System.out.println("Waiting for the rest of the work");
    report(reckonOnceSettled());
    return breaches;
  }

  private void deal(int number, Fault fault, Duration allowedRecovery) {
    int before = load.begun();
    fault.action().run();
    Duration recovery = awaitFlow(before, fault.mended());
    recoveries.add(recovery);
    System.out.printf(
        Locale.ROOT,
        "%3d/%d  %-40s resumed after %4.1f s  %7d orders%n",
        number,
        options.faults(),
        fault.name(),
        secondsOf(recovery),
        load.accepted.size());
    if (recovery.compareTo(allowedRecovery) > 0) {
      breaches.add(
          "Work took %d s to resume after fault %d: %s"
              .formatted(recovery.toSeconds(), number, fault.name()));
    }
  }

  /**
   * What one fault has left must not count against the next. If some never comes, the reckoning
   * says so.
   */
  private void awaitBacklog() {
    int begun = load.begun();
    if (!catchUp(USUAL_LAG)) {
      load.withoutNewOrders(() -> catchUp(LONGEST_WAIT));
    }
    caughtUpTo = begun;
  }

  private boolean catchUp(Duration limit) {
    int begun = load.begun();
    return Waiting.until(
        limit,
        () ->
            stage.arrivals.mails.hasAll(caughtUpTo, begun)
                && stage.arrivals.webhooks.hasAll(caughtUpTo, begun));
  }

  private Duration awaitFlow(int firstOrder, BooleanSupplier mended) {
    long start = System.nanoTime();
    Set<String> missing = new Resumption(stage, load, firstOrder, mended).await(LONGEST_WAIT);
    if (!missing.isEmpty()) {
      throw new LaunchException(
          load.begun() >= Options.MAX_ORDERS
              ? "The drill has used up its "
                  + Options.MAX_ORDERS
                  + " orders. Lower --rate or --faults."
              : "\nBREACH\n  After two minutes the drill still waits for " + missing);
    }
    return Duration.ofNanos(System.nanoTime() - start);
  }

  /** What is missing may still wait for a retry, so it counts as lost only after a long silence. */
  private Reckoning reckonOnceSettled() {
    long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
    while (true) {
      long before = arrivals();
      Waiting.pause(QUIET);
      if (arrivals() == before) {
        var reckoning = new Reckoning(stage, load, options.seed(), faults.unreadable());
        if (reckoning.isSettled() || System.nanoTime() - deadline > 0) {
          return reckoning;
        }
      } else if (System.nanoTime() - deadline > 5 * LONGEST_WAIT.toNanos()) {
        throw new LaunchException("Mail or webhooks do not stop arriving");
      }
    }
  }

  private long arrivals() {
    return stage.arrivals.mails.count() + stage.arrivals.webhooks.count();
  }

  private void report(Reckoning reckoning) {
    System.out.println("\n" + Tally.heading());
    reckoning.tallies().forEach(System.out::println);
    breaches.addAll(reckoning.breaches());
    List<Long> repeats = stage.arrivals.mails.repeats();
    System.out.printf(
        "%nRepeated under their first id: %d mails, in %d crashes of the sender, and %d webhooks%n",
        repeats.size(), faults.mailerCrashes().size(), stage.arrivals.webhooks.repeats().size());
    long excused =
        faults.mailerCrashes().stream()
            .mapToLong(crash ->
                Math.min(
                    Stage.SMTP_CONNECTIONS,
                    repeats.stream()
                        .filter(first -> Math.abs(crash - first) < AROUND_A_CRASH.toNanos())
                        .count()))
            .sum();
    if (repeats.size() > excused) {
      breaches.add(
          (repeats.size() - excused)
              + " mails were repeated beyond one for each SMTP connection at a crash");
    }
    if (!recoveries.isEmpty()) {
      Collections.sort(recoveries);
      System.out.printf(
          Locale.ROOT,
          "Time to recover: median %.1f s, slowest %.1f s%n",
          secondsOf(recoveries.get(recoveries.size() / 2)),
          secondsOf(Collections.max(recoveries)));
    }
  }

  private static double secondsOf(Duration time) {
    return time.toMillis() / 1000.0;
  }
}
