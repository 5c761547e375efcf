package dev.warren.launcher;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** RabbitMQ, PostgreSQL and Mailpit as child processes on loopback. */
public final class NativeServers implements AutoCloseable {
  private final Tools tools;
  private final int databasePort;
  private final Configuration configuration;
  private final Path logs;
  private final Child postgres;
  private final Child portMapper;
  private final List<RabbitNode> nodes = new ArrayList<>();
  private final Child mailpit;

  /** Installs and prepares the servers, with all that they keep under {@code data}. */
  public NativeServers(Path project, Path data, Settings settings, Ports ports, int brokerNodes)
      throws IOException {
    tools = Tools.install(project);
    databasePort = ports.get(Port.POSTGRES);
    Folders.passable(data);
    configuration = Configuration.write(Folders.secluded(data.resolve("config")), settings);
    logs = Folders.secluded(data.resolve("logs"));
    postgres =
        new Postgres(tools, data.resolve("postgres")).server(configuration, databasePort, logs);
    // Left to itself, Erlang starts its port mapper as a daemon that stays behind.
    String mapperPort = String.valueOf(Ports.free());
    var listNodes = tools.command("epmd", "-port", mapperPort, "-names");
    portMapper =
        new Child(
            "epmd",
            tools.command("epmd", "-address", Ports.LOOPBACK, "-port", mapperPort),
            "TERM",
            logs,
            () -> Commands.succeeds(listNodes));
    var places =
        new ArrayList<>(
            List.of(
                new RabbitNode.Place(
                    "warren", ports.get(Port.RABBITMQ), ports.get(Port.RABBITMQ_MANAGEMENT))));
    while (places.size() < brokerNodes) {
      places.add(new RabbitNode.Place("warren" + (places.size() + 1), Ports.free(), Ports.free()));
    }
    Path home = Folders.secluded(data.resolve("rabbitmq"));
    for (RabbitNode.Place place : places) {
      nodes.add(new RabbitNode(tools, home, configuration, place, places, mapperPort, logs));
    }
    mailpit = mailpit(tools, Folders.secluded(data.resolve("mailpit")), ports);
  }

  public void start() {
    portMapper.start().awaitReady();
    List<Child> servers = servers();
    servers.forEach(Child::start);
    servers.forEach(Child::awaitReady);
  }

  public Configuration configuration() {
    return configuration;
  }

  public Child broker() {
    return nodes.getFirst().process();
  }

  public List<RabbitNode> nodes() {
    return nodes;
  }

  public Child postgres() {
    return postgres;
  }

  /** Runs statements as the superuser. */
  public void sql(String database, String statements) {
    ProcessBuilder psql =
        tools.command(
            "psql",
            "-Xq",
            "-v",
            "ON_ERROR_STOP=1",
            "-h",
            Ports.LOOPBACK,
            "-p",
            String.valueOf(databasePort),
            database,
            "postgres");
    psql.environment().put("PGPASSWORD", configuration.secrets().superuserPassword());
    try {
      Commands.run("run SQL in " + database, psql, statements);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    servers().forEach(Child::askToStop);
    all().forEach(Child::close);
  }

  public Path logs() {
    return logs;
  }

  List<Child> all() {
    return Stream.concat(servers().stream(), Stream.of(portMapper)).toList();
  }

  private List<Child> servers() {
    return Stream.concat(nodes.stream().map(RabbitNode::process), Stream.of(postgres, mailpit))
        .toList();
  }

  private Child mailpit(Tools tools, Path home, Ports ports) {
    var server =
        tools.command(
            "mailpit",
            "--listen=" + Ports.LOOPBACK + ":" + ports.get(Port.MAILPIT),
            "--smtp=" + Ports.LOOPBACK + ":" + ports.get(Port.MAILPIT_SMTP),
            "--database=" + home.resolve("mail.db"),
            "--max=10000",
            "--smtp-disable-rdns",
            "--disable-version-check");
    var api = new Http(ports.url(Port.MAILPIT));
    return new Child("mailpit", server, "TERM", logs, () -> api.answersOk("/readyz"));
  }
}
