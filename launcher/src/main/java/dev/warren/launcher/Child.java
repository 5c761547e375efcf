package dev.warren.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A program that runs as long as it is wanted, and never outlives this process. */
public final class Child implements AutoCloseable {
  /** The program that runs this one. */
  public static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  private static final Duration START_TIMEOUT = Duration.ofMinutes(3);
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(60);
  private static final int LOG_LINES_SHOWN = 30;

  // The program is signalled when the shell's standard input ends, which it also does if this
  // process is killed. Its own process group keeps Ctrl-C from stopping all parts at once.
  private static final String LIFELINE =
      """
      signal=$1; shift
      exec 3<&0
      set -m; "$@" </dev/null 3<&- & program=$!; set +m
      trap '' INT TERM HUP
      { read -r _ <&3; kill -"$signal" "$program" 2>/dev/null; } & watcher=$!
      wait "$program"; status=$?
      exec 2>/dev/null; kill -KILL "$watcher"; wait "$watcher"
      exit "$status"
      """;

  private final String name;
  private final ProcessBuilder builder;
  private final Path log;
  private final BooleanSupplier ready;
  private volatile @Nullable Process process;

  /**
   * Describes a program without starting it.
   *
   * @param program its command, folder and environment
   * @param stopSignal the signal that shuts it down in good order
   */
  public Child(
      String name, ProcessBuilder program, String stopSignal, Path logs, BooleanSupplier ready) {
    this.name = name;
    this.log = logs.resolve(name + ".out");
    this.ready = ready;
    var command = new ArrayList<>(List.of("bash", "-c", LIFELINE, name, stopSignal));
    command.addAll(program.command());
    this.builder =
        program
            .command(command)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
  }

  public Child start() {
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return this;
  }

  public Child awaitReady() {
    if (!Waiting.until(START_TIMEOUT, () -> !isAlive() || ready.getAsBoolean()) || !isAlive()) {
      List<String> lines = output().lines().toList();
      List<String> last = lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size());
      throw new LaunchException(name + " did not start:\n" + String.join("\n", last));
    }
    return this;
  }

  /** What the program has printed, followed by its log file if it keeps one. */
  public String output() {
    return read(log) + read(log.resolveSibling(name + ".log"));
  }

  /** Ends the program with no warning, as a crash would. */
  public void kill() {
    var running = process;
    if (running != null) {
      List<ProcessHandle> all = running.descendants().toList();
      all.forEach(ProcessHandle::destroyForcibly);
      running.onExit().join();
      // Until it is gone, a dying server still holds its port and looks ready.
      Waiting.until(Duration.ofSeconds(5), () -> all.stream().noneMatch(ProcessHandle::isAlive));
    }
  }

  /** Shuts the program down and waits for that. It can be started again. */
  @Override
  public void close() {
    askToStop();
    if (!Waiting.until(STOP_TIMEOUT, () -> !isAlive())) {
      kill();
    }
  }

  /** Of those of its processes that still run. */
  public Duration processorTime() {
    return processes()
        .flatMap(each -> each.info().totalCpuDuration().stream())
        .reduce(Duration.ZERO, Duration::plus);
  }

  /** Of its largest process. Linux tells it; elsewhere it is 0. */
  public long peakResidentMegabytes() {
    return processes()
        .flatMap(each -> read(Path.of("/proc", String.valueOf(each.pid()), "status")).lines())
        .filter(line -> line.startsWith("VmHWM"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
        .max()
        .orElse(0);
  }

  private Stream<ProcessHandle> processes() {
    return Stream.ofNullable(process).flatMap(Process::descendants);
  }

  void askToStop() {
    var running = process;
    try {
      if (running != null) {
        running.getOutputStream().close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean isAlive() {
    var running = process;
    return running != null && running.isAlive();
  }

  public String name() {
    return name;
  }

  private static String read(Path file) {
    try {
      return Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
