package dev.warren.system.harness;

import dev.warren.launcher.Child;
import dev.warren.launcher.Folders;
import dev.warren.launcher.Http;
import dev.warren.launcher.Port;
import dev.warren.launcher.Ports;
import dev.warren.launcher.Secrets;
import dev.warren.launcher.Service;
import dev.warren.launcher.ServiceJars;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** A virtual host and databases of its own on the shared servers, and the services run on them. */
public final class Sandbox implements AutoCloseable {
  private static final Set<Sandbox> open = ConcurrentHashMap.newKeySet();

  private final Servers servers = Servers.shared();
  private final Secrets secrets = servers.configuration().secrets();
  private final ServiceJars jars =
      new ServiceJars(Servers.PROJECT, "target", servers.configuration(), servers.ports());
  private final List<Child> processes = new ArrayList<>();
  private final Set<Service> withDatabase = new HashSet<>();
  private final Map<Service, Integer> peers = new EnumMap<>(Service.class);
  private final String name;
  private final Queues queues;

  /** The services' logs go to {@code target/logs/<name>}. */
  public Sandbox(String name) {
    this.name = name;
    this.queues = new Queues(servers, name);
    Folders.delete(logs());
    open.add(this);
  }

  static void closeAll() {
    open.forEach(Sandbox::close);
  }

  /** Starts an instance and returns without waiting for it. */
  public Instance launch(Service service, Map<String, String> settings) {
    return launch(service, Ports.free(), settings);
  }

  /** Starts one instance of each service, which know where the others are, and waits for them. */
  public Map<Service, Instance> launchAll(Map<String, String> settings) {
    var free = Stream.generate(Ports::free).distinct().iterator();
    Stream.of(Service.values()).forEach(service -> peers.put(service, free.next()));
    var all = new EnumMap<Service, Instance>(Service.class);
    peers.forEach((service, port) -> all.put(service, launch(service, port, settings)));
    all.values().forEach(Instance::awaitReady);
    return all;
  }

  private Instance launch(Service service, int port, Map<String, String> settings) {
    var environment = new HashMap<String, String>();
    // An instance with no peers calls only itself.
    Stream.of(Service.values())
        .forEach(peer ->
            environment.put(
                peer.urlSetting(),
                "http://" + Ports.LOOPBACK + ":" + peers.getOrDefault(peer, port)));
    environment.put("HEARTBEAT_INTERVAL", "1h");
    // Many instances idle, and each connection is a process.
    environment.put("SPRING_DATASOURCE_HIKARI_MINIMUMIDLE", "3");
    environment.put("SPRING_DATASOURCE_HIKARI_IDLETIMEOUT", "10000");
    connectionSettings(service)
        .forEach((key, value) ->
            environment.put(key.replaceAll("[.-]", "_").toUpperCase(Locale.ROOT), value));
    environment.put("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1");
    environment.put("RETRY_DELAYS", "200ms,600ms");
    environment.putAll(settings);
    try {
      Path logs = Files.createDirectories(logs().resolve(String.valueOf(processes.size())));
      var api = new Http(URI.create("http://" + Ports.LOOPBACK + ":" + port));
      var instance =
          new Instance(jars.instance(service, port, environment, logs).start(), port, api, secrets);
      processes.add(instance.process());
      return instance;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Starts jms-gateway and returns without waiting for it. */
  public Gateway launchGateway(Map<String, String> settings) {
    Ports own = Ports.allFree();
    var environment = new HashMap<>(settings);
    environment.put("SPRING_RABBITMQ_VIRTUAL_HOST", name);
    environment.put("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1");
    try {
      Path folder = Files.createDirectories(logs().resolve("gateway"));
      Child process = jars.gateway(own, folder.resolve("data"), environment, folder).start();
      processes.add(process);
      return new Gateway(
          process, new Http(own.url(Port.GATEWAY)), own.get(Port.JMS), secrets.jmsPassword());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The Spring properties that put an application into this sandbox, in a service's place. */
  public Map<String, String> connectionSettings(Service service) {
    if (withDatabase.add(service)) {
      asSuperuser("postgres")
          .sql("create database %s owner %s".formatted(databaseName(service), service.database()))
          .update();
    }
    return Map.of(
        "spring.datasource.url", jars.jdbcUrl(databaseName(service)),
        "spring.datasource.username", service.database(),
        "spring.datasource.password", secrets.databasePassword(service),
        "spring.rabbitmq.host", servers.ports().host(),
        "spring.rabbitmq.port", String.valueOf(servers.ports().get(Port.RABBITMQ)),
        "spring.rabbitmq.password", secrets.brokerPassword(),
        "spring.rabbitmq.virtual-host", name);
  }

  public Queues queues() {
    return queues;
  }

  public JdbcClient database(Service service) {
    return asSuperuser(databaseName(service));
  }

  public long count(Service service, String from) {
    return database(service).sql("select count(*) from " + from).query(Long.class).single();
  }

  /** Every row of every table, as text to search. */
  public String dump(Service service) {
    JdbcClient database = database(service);
    return database
        .sql("select relid::regclass::text from pg_stat_user_tables")
        .query(String.class)
        .list()
        .stream()
        .map(table ->
            table
                + ": "
                + database.sql("select t::text from " + table + " t").query(String.class).list())
        .collect(Collectors.joining("\n"));
  }

  /** The time by the databases' clock. */
  public Instant now() {
    return asSuperuser("postgres")
        .sql("select now()")
        .query(OffsetDateTime.class)
        .single()
        .toInstant();
  }

  /** Cuts a database's connections and refuses new ones while the action runs. */
  public void withoutDatabase(Service service, Runnable action) {
    JdbcClient admin = asSuperuser("postgres");
    String database = databaseName(service);
    admin.sql("alter database " + database + " allow_connections false").update();
    try {
      admin
          .sql("select pg_terminate_backend(pid) from pg_stat_activity where datname = ?")
          .param(database)
          .query()
          .listOfRows();
      action.run();
    } finally {
      admin.sql("alter database " + database + " allow_connections true").update();
    }
  }

  @Override
  public void close() {
    if (open.remove(this)) {
      processes.parallelStream().forEach(Child::close);
    }
  }

  private Path logs() {
    return Path.of("target", "logs", name).toAbsolutePath();
  }

  private String databaseName(Service service) {
    return name + "_" + service.database();
  }

  private JdbcClient asSuperuser(String database) {
    return JdbcClient.create(
        new DriverManagerDataSource(
            jars.jdbcUrl(database), "postgres", secrets.superuserPassword()));
  }
}
