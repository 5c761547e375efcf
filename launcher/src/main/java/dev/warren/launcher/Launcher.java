package dev.warren.launcher;

import dev.warren.launcher.bench.Bench;
import dev.warren.launcher.drill.Drill;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

/** The commands behind {@code ./run} and behind the Compose service {@code setup}. */
public final class Launcher {
  private static final Path COMPOSE_CONFIG = Path.of("/config");

  private Launcher() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Path project = Path.of("").toAbsolutePath();
    try {
      var settings = Settings.read(project.resolve(".env"), System.getenv());
      boolean jms = List.of(args).contains("--jms");
      switch (args.length > 0 ? args[0] : "") {
        case "drill" -> Drill.run(project, List.of(args).subList(1, args.length));
        case "bench" -> Bench.run(project, List.of(args).subList(1, args.length));
        case "up" -> up(project, settings, jms);
        case "demo" -> demo(project, settings);
        case "configure" -> Configuration.write(COMPOSE_CONFIG, settings);
        case "welcome" -> System.out.print(composeWelcome(settings, jms).withKeysFromCommand());
        case "keys" ->
            System.out.print(composeWelcome(settings, jms).withKeys(composeSecrets(settings)));
        case "demo-in-compose" ->
            tellDemo(
                URI.create("http://order-service:8081"),
                URI.create("http://password-service:8083"),
                URI.create("http://mailpit:8025"),
                composeSecrets(settings));
        default ->
            throw new LaunchException(
                "Use up, demo, drill, bench, configure, welcome, keys or demo-in-compose");
      }
    } catch (LaunchException e) {
      System.err.println(e.getMessage());
      System.exit(1);
    }
    System.exit(0);
  }

  private static void up(Path project, Settings settings, boolean jms)
      throws IOException, InterruptedException {
    Path data = project.resolve(settings.get("WARREN_DATA").orElse(".warren"));
    var warren = new NativeWarren(project, data, settings, jms);
    Runtime.getRuntime().addShutdownHook(new Thread(warren::close));
    warren.start();
    Path shown = data.startsWith(project) ? project.relativize(data) : data;
    System.out.print(new Welcome(warren.ports(), settings, jms).withKeysIn(shown));
    warren.keepRunning();
  }

  private static void demo(Path project, Settings settings) throws IOException {
    var data = new Throwaway("demo");
    NativeWarren warren = data.closing(new NativeWarren(project, data.folder(), settings, false));
    warren.start();
    Ports ports = warren.ports();
    tellDemo(
        ports.url(Port.ORDER), ports.url(Port.PASSWORD), ports.url(Port.MAILPIT), warren.secrets());
    data.wentWell();
  }

  private static void tellDemo(URI orders, URI passwords, URI mailpit, Secrets secrets) {
    var inbox = new Mailpit(new Http(mailpit));
    new OrderDemo(orders, inbox, secrets.apiKey()).run();
    new ResetDemo(passwords, inbox, secrets.apiKey()).run();
  }

  private static Welcome composeWelcome(Settings settings, boolean jms) {
    return new Welcome(Ports.of(settings), settings, jms);
  }

  private static Secrets composeSecrets(Settings settings) throws IOException {
    return Configuration.secretsIn(COMPOSE_CONFIG, settings);
  }
}
