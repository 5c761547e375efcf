package dev.warren.launcher.bench;

import com.rabbitmq.client.ConnectionFactory;
import dev.warren.launcher.Child;
import dev.warren.launcher.Http;
import dev.warren.launcher.NativeServers;
import dev.warren.launcher.Port;
import dev.warren.launcher.Ports;
import dev.warren.launcher.Secrets;
import dev.warren.launcher.Service;
import dev.warren.launcher.ServiceJars;
import dev.warren.launcher.Settings;
import dev.warren.launcher.Throwaway;
import dev.warren.launcher.Unpacked;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.activemq.ActiveMQConnectionFactory;
import tools.jackson.databind.json.JsonMapper;

/** The servers, both contenders and the mail sink, on throwaway data. */
final class Rig {
  private static final Pattern TUNING =
      Pattern.compile(
          "((ORDER|NOTIFICATION)_)?(ASYNC|CONSUMER)_\\w+|SMTP_CONNECTIONS|JMS_CONSUMERS|INTAKE_MAX_BACKLOG|_JAVA_OPTIONS");
  private static final int PLENTY = 1_000_000_000;

  final Sink sink = new Sink();
  final NativeServers servers;

  private final Throwaway data;
  private final Ports ports = Ports.allFree();
  private final ServiceJars jars;

  Rig(Path project, Throwaway data) throws IOException {
    this.data = data;
    servers =
        data.closing(new NativeServers(project, data.folder(), new Settings(Map.of()), ports, 1));
    jars = new ServiceJars(project, "target/quick", servers.configuration(), ports);
    servers.start();
  }

  /** As {@code ./run} starts it, with those settings of the environment that only tune it. */
  Contender warren(Map<String, String> further) {
    var settings = tuning();
    settings.forEach((name, value) -> Bench.report("Warren runs with %s=%s", name, value));
    settings.putAll(further);
    settings.put("SMTP_PORT", String.valueOf(sink.port()));
    settings.put("WEBHOOK_ALLOWED_HOSTS", Ports.LOOPBACK);
    settings.putAll(ports.peerSettings());
    return new Contender(
        "Warren",
        ports.get(Port.ORDER),
        secrets().apiKey(),
        Stream.of(Service.values())
            .map(service ->
                data.closing(
                    jars.instance(service, ports.get(service.port()), settings, servers.logs())))
            .toList());
  }

  Child gateway() {
    try {
      return data.closing(
          jars.gateway(ports, data.folder().resolve("activemq"), tuning(), servers.logs()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  ConnectionFactory rabbitMq() {
    var connections = new ConnectionFactory();
    connections.setHost(Ports.LOOPBACK);
    connections.setPort(ports.get(Port.RABBITMQ));
    connections.setUsername(secrets().brokerUsername());
    connections.setPassword(secrets().brokerPassword());
    return connections;
  }

  ActiveMQConnectionFactory activeMq() {
    return new ActiveMQConnectionFactory(
        secrets().jmsUsername(),
        secrets().jmsPassword(),
        "tcp://" + Ports.LOOPBACK + ":" + ports.get(Port.JMS));
  }

  Contender baseline(Map<String, String> mailSettings) {
    var unpacked =
        new Unpacked(jars.project(), jars.project().resolve("baseline/target/quick/baseline.jar"));
    unpacked.extract();
    int port = Ports.free();
    return new Contender(
        "baseline",
        port,
        "unchecked",
        List.of(
            baseline(unpacked, "orders", port, Map.of()),
            baseline(unpacked, "mail", Ports.free(), mailSettings)));
  }

  Http api(Service service) {
    return new Http(ports.url(service.port())).withKey(adminKey());
  }

  String adminKey() {
    return secrets().adminKey();
  }

  URI liveFeed() {
    return URI.create(
        "ws://" + Ports.LOOPBACK + ":" + ports.get(Service.NOTIFICATION.port()) + "/ws");
  }

  /** Of the running Warren, which has a thread for each. */
  String smtpConnections() {
    return api(Service.NOTIFICATION)
        .get("/api/v1/admin/executor")
        .expect(200)
        .json()
        .path("corePoolSize")
        .asString();
  }

  void stockWarren(Set<String> skus) {
    api(Service.ORDER)
        .put(
            "/api/v1/stock",
            JsonMapper.shared()
                .writeValueAsString(
                    skus.stream().map(sku -> Map.of("sku", sku, "onHand", PLENTY)).toList()))
        .expect(200);
  }

  void stockBaseline(Set<String> skus) {
    servers.sql(
        "baseline_orders",
        skus.stream()
            .map(sku -> "('" + sku.replace("'", "''") + "', " + PLENTY + ")")
            .collect(
                Collectors.joining(
                    ",", "insert into stock values ", " on conflict do nothing; analyze stock")));
  }

  private Child baseline(
      Unpacked unpacked, String profile, int port, Map<String, String> settings) {
    String database = "baseline_" + profile;
    servers.sql("postgres", "drop database if exists " + database + " with (force)");
    servers.sql("postgres", "create database " + database);

    var program = new ProcessBuilder(unpacked.command());
    Map<String, String> environment = program.environment();
    environment.clear();
    environment.putAll(settings);
    // It reads annotations for each event, so nothing is kept from its optimising compiler.
    environment.put("_JAVA_OPTIONS", "-XX:CompileCommand=MaxNodeLimit,*::*,80000");
    environment.put("SPRING_PROFILES_ACTIVE", profile);
    environment.put("SERVER_ADDRESS", Ports.LOOPBACK);
    environment.put("SERVER_PORT", String.valueOf(port));
    environment.put("SPRING_DATASOURCE_URL", jars.jdbcUrl(database));
    environment.put("SPRING_DATASOURCE_USERNAME", "postgres");
    environment.put("SPRING_DATASOURCE_PASSWORD", secrets().superuserPassword());
    environment.put("SPRING_RABBITMQ_ADDRESSES", Ports.LOOPBACK + ":" + ports.get(Port.RABBITMQ));
    environment.put("SPRING_RABBITMQ_USERNAME", secrets().brokerUsername());
    environment.put("SPRING_RABBITMQ_PASSWORD", secrets().brokerPassword());
    environment.put("SPRING_MAIL_HOST", Ports.LOOPBACK);
    environment.put("SPRING_MAIL_PORT", String.valueOf(sink.port()));
    return data.closing(
        new Child(
            "baseline-" + profile, program, "TERM", servers.logs(), () -> Ports.accepts(port)));
  }

  private static Map<String, String> tuning() {
    var settings = new HashMap<>(System.getenv());
    settings.keySet().removeIf(TUNING.asMatchPredicate().negate());
    return settings;
  }

  private Secrets secrets() {
    return servers.configuration().secrets();
  }
}
