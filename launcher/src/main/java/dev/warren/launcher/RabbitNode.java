package dev.warren.launcher;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** One RabbitMQ node on loopback, alone or as one of a cluster. */
public final class RabbitNode {
  private final Tools tools;
  private final Map<String, String> environment = new HashMap<>();
  private final Place place;
  private final Child process;

  /** All nodes share a home, and with it Erlang's cookie. */
  RabbitNode(
      Tools tools,
      Path home,
      Configuration configuration,
      Place place,
      List<Place> cluster,
      String mapperPort,
      Path logs)
      throws IOException {
    this.tools = tools;
    this.place = place;
    var settings =
        new StringBuilder(
            """
            listeners.tcp.1 = %1$s:%2$d
            management.tcp.ip = %1$s
            management.tcp.port = %3$d
            distribution.listener.interface = %1$s
            """
                .formatted(Ports.LOOPBACK, place.port(), place.managementPort()));
    if (cluster.size() > 1) {
      // Nodes that start together would race to write it.
      Path cookie =
          Files.writeString(
              home.resolve(".erlang.cookie"), HexFormat.of().formatHex(Secrets.randomBytes(24)));
      Files.setPosixFilePermissions(cookie, PosixFilePermissions.fromString("rw-------"));
      settings.append("cluster_formation.peer_discovery_backend = classic_config\n");
      cluster.forEach(peer ->
          settings.append(
              "cluster_formation.classic_config.nodes.%d = %s\n"
                  .formatted(cluster.indexOf(peer) + 1, peer.nodeName())));
    }
    environment.put("HOME", home.toString());
    environment.put("ERL_EPMD_ADDRESS", Ports.LOOPBACK);
    environment.put("ERL_EPMD_PORT", mapperPort);
    environment.put("RABBITMQ_NODENAME", place.nodeName());
    environment.put("RABBITMQ_DIST_PORT", String.valueOf(Ports.free()));
    environment.put("RABBITMQ_CONFIG_FILE", configuration.brokerConfig().toString());
    environment.put(
        "RABBITMQ_CONFIG_FILES",
        Files.writeString(home.resolve(place.name() + ".conf"), settings).toString());
    environment.put(
        "RABBITMQ_ENABLED_PLUGINS_FILE",
        Files.writeString(home.resolve("enabled_plugins"), "[rabbitmq_management].\n").toString());
    environment.put("RABBITMQ_MNESIA_BASE", home.resolve("data").toString());
    environment.put("RABBITMQ_LOG_BASE", home.toString());
    environment.put("RABBITMQ_LOGS", "-");
    // The AMQP listener is the last thing that a starting broker opens.
    process =
        new Child(
            place.name().replace("warren", "rabbitmq"),
            command("rabbitmq-server"),
            "TERM",
            logs,
            () -> Ports.accepts(place.port()));
  }

  public Child process() {
    return process;
  }

  public Place place() {
    return place;
  }

  /** Runs {@code rabbitmqctl} against this node. */
  public void control(String... arguments) {
    try {
      Commands.run("run rabbitmqctl", command("rabbitmqctl", arguments), "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private ProcessBuilder command(String program, String... arguments) {
    ProcessBuilder command = tools.command(program, arguments);
    command.environment().putAll(environment);
    return command;
  }

  /** What a node is called, and where it listens. */
  public record Place(String name, int port, int managementPort) {
    public String nodeName() {
      return name + "@localhost";
    }
  }
}
