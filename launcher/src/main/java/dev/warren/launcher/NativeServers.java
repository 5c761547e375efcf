package dev.warren.launcher;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** RabbitMQ, PostgreSQL and Mailpit as child processes on loopback. */
public final class NativeServers implements AutoCloseable {
  private final Configuration configuration;
  private final Path logs;
  private final Child postgres;
  private final Child portMapper;
  private final Child broker;
  private final Child mailpit;

  /** Installs and prepares the servers, with all that they keep under {@code data}. */
  public NativeServers(Path project, Path data, Settings settings, Ports ports) throws IOException {
    Tools tools = Tools.install(project);
    Folders.passable(data);
    configuration = Configuration.write(Folders.secluded(data.resolve("config")), settings);
    logs = Folders.secluded(data.resolve("logs"));
    postgres =
        new Postgres(tools, data.resolve("postgres"))
            .server(configuration, ports.get(Port.POSTGRES), logs);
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
    broker = broker(tools, Folders.secluded(data.resolve("rabbitmq")), ports, mapperPort);
    mailpit = mailpit(tools, Folders.secluded(data.resolve("mailpit")), ports);
  }

  public void start() {
    portMapper.start().awaitReady();
    List<Child> servers = List.of(broker, postgres, mailpit);
    servers.forEach(Child::start);
    servers.forEach(Child::awaitReady);
  }

  public Configuration configuration() {
    return configuration;
  }

  public Child broker() {
    return broker;
  }

  @Override
  public void close() {
    List.of(broker, postgres, mailpit).forEach(Child::askToStop);
    all().forEach(Child::close);
  }

  Path logs() {
    return logs;
  }

  List<Child> all() {
    return List.of(broker, postgres, mailpit, portMapper);
  }

  private Child broker(Tools tools, Path home, Ports ports, String mapperPort) throws IOException {
    Path listeners =
        Files.writeString(
            home.resolve("listeners.conf"),
            """
            listeners.tcp.1 = %1$s:%2$d
            management.tcp.ip = %1$s
            management.tcp.port = %3$d
            distribution.listener.interface = %1$s
            """
                .formatted(
                    Ports.LOOPBACK, ports.get(Port.RABBITMQ), ports.get(Port.RABBITMQ_MANAGEMENT)));
    Path plugins = Files.writeString(home.resolve("enabled_plugins"), "[rabbitmq_management].\n");
    var server = tools.command("rabbitmq-server");
    Map<String, String> environment = server.environment();
    environment.put("HOME", home.toString());
    environment.put("ERL_EPMD_ADDRESS", Ports.LOOPBACK);
    environment.put("ERL_EPMD_PORT", mapperPort);
    environment.put("RABBITMQ_NODENAME", "warren@localhost");
    environment.put("RABBITMQ_DIST_PORT", String.valueOf(Ports.free()));
    environment.put("RABBITMQ_CONFIG_FILE", configuration.brokerConfig().toString());
    environment.put("RABBITMQ_CONFIG_FILES", listeners.toString());
    environment.put("RABBITMQ_ENABLED_PLUGINS_FILE", plugins.toString());
    environment.put("RABBITMQ_MNESIA_BASE", home.resolve("data").toString());
    environment.put("RABBITMQ_LOG_BASE", home.toString());
    environment.put("RABBITMQ_LOGS", "-");
    // The AMQP listener is the last thing that a starting broker opens.
    return new Child("rabbitmq", server, "TERM", logs, () -> accepts(ports.get(Port.RABBITMQ)));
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

  private static boolean accepts(int port) {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException e) {
      return false;
    }
  }
}
