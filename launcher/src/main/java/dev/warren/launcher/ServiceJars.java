package dev.warren.launcher;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Runs the services' packaged jars against a set of servers.
 *
 * @param buildFolder where in each module its jar lies
 */
public record ServiceJars(
    Path project, String buildFolder, Configuration configuration, Ports servers) {

  static final String GATEWAY = "jms-gateway";

  /** Describes one instance. The settings are its environment, and override the defaults here. */
  public Child instance(Service service, int port, Map<String, String> settings, Path logs) {
    prepare(Stream.of(Service.values()).map(Service::module));
    var all = new HashMap<String, String>();
    all.put("SPRING_DATASOURCE_URL", jdbcUrl(service.database()));
    all.put("SMTP_HOST", servers.host());
    all.put("SMTP_PORT", String.valueOf(servers.get(Port.MAILPIT_SMTP)));
    all.putAll(settings);
    return child(service.module(), port, all, logs);
  }

  /**
   * Describes jms-gateway on its two ports. An embedded broker keeps its messages in the data
   * folder.
   */
  public Child gateway(Ports own, Path data, Map<String, String> settings, Path logs)
      throws IOException {
    prepare(Stream.of(GATEWAY));
    var all = new HashMap<>(settings);
    all.put("JMS_PORT", String.valueOf(own.get(Port.JMS)));
    all.put("JMS_DATA", Folders.secluded(data).toString());
    return child(GATEWAY, own.get(Port.GATEWAY), all, logs);
  }

  private Child child(String module, int port, Map<String, String> settings, Path logs) {
    var program = new ProcessBuilder(unpacked(module).command());
    Map<String, String> environment = program.environment();
    environment.clear();
    environment.put("LC_ALL", "C.UTF-8");
    // Or each compiler thread keeps tens of megabytes that it has used once.
    environment.put("MALLOC_ARENA_MAX", "2");
    environment.put("SPRING_CONFIG_IMPORT", "file:" + configuration.secretsOf(module));
    environment.put("SPRING_RABBITMQ_HOST", servers.host());
    environment.put("SPRING_RABBITMQ_PORT", String.valueOf(servers.get(Port.RABBITMQ)));

    environment.put("SERVER_ADDRESS", Ports.LOOPBACK);
    // A file that Spring rotates, where redirected output would grow without end.
    environment.put("LOGGING_FILE_NAME", logs.resolve(module + ".log").toString());
    environment.put("LOGGING_THRESHOLD_CONSOLE", "OFF");
    environment.putAll(settings);
    environment.put("APP_PORT", String.valueOf(port));
    var api = new Http(URI.create("http://" + Ports.LOOPBACK + ":" + port));
    return new Child(
        module, program, "TERM", logs, () -> api.answersOk("/actuator/health/readiness"));
  }

  public String jdbcUrl(String database) {
    return "jdbc:postgresql://%s:%d/%s"
        .formatted(servers.host(), servers.get(Port.POSTGRES), database);
  }

  private void prepare(Stream<String> modules) {
    synchronized (ServiceJars.class) {
      modules.toList().parallelStream().map(this::unpacked).forEach(Unpacked::archiveClasses);
    }
  }

  private Unpacked unpacked(String module) {
    return new Unpacked(
        project, project.resolve(module).resolve(buildFolder).resolve(module + ".jar"));
  }
}
