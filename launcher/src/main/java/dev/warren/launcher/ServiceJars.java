package dev.warren.launcher;

import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Runs the services' packaged jars against a set of servers.
 *
 * @param buildFolder where in each module its jar lies
 */
public record ServiceJars(
    Path project, String buildFolder, Configuration configuration, Ports servers) {

  /** Describes one instance. The settings are its environment, and override the defaults here. */
  public Child instance(Service service, int port, Map<String, String> settings, Path logs) {
    prepare();
    var program = new ProcessBuilder(unpacked(service).command());
    Map<String, String> environment = program.environment();
    environment.clear();
    environment.put("LC_ALL", "C.UTF-8");
    // Or each compiler thread keeps tens of megabytes that it has used once.
    environment.put("MALLOC_ARENA_MAX", "2");
    environment.put("SPRING_CONFIG_IMPORT", "file:" + configuration.serviceSecrets(service));
    environment.put("SPRING_DATASOURCE_URL", jdbcUrl(service.database()));
    environment.put("SPRING_RABBITMQ_HOST", servers.host());
    environment.put("SPRING_RABBITMQ_PORT", String.valueOf(servers.get(Port.RABBITMQ)));
    environment.put("SMTP_HOST", servers.host());
    environment.put("SMTP_PORT", String.valueOf(servers.get(Port.MAILPIT_SMTP)));
    environment.put("SERVER_ADDRESS", Ports.LOOPBACK);
    // A file that Spring rotates, where redirected output would grow without end.
    environment.put("LOGGING_FILE_NAME", logs.resolve(service.module() + ".log").toString());
    environment.put("LOGGING_THRESHOLD_CONSOLE", "OFF");
    environment.putAll(settings);
    environment.put("APP_PORT", String.valueOf(port));
    var api = new Http(URI.create("http://" + Ports.LOOPBACK + ":" + port));
    return new Child(
        service.module(), program, "TERM", logs, () -> api.answersOk("/actuator/health/readiness"));
  }

  public String jdbcUrl(String database) {
    return "jdbc:postgresql://%s:%d/%s"
        .formatted(servers.host(), servers.get(Port.POSTGRES), database);
  }

  private void prepare() {
    synchronized (ServiceJars.class) {
      Stream.of(Service.values()).parallel().map(this::unpacked).forEach(Unpacked::archiveClasses);
    }
  }

  private Unpacked unpacked(Service service) {
    return new Unpacked(
        project,
        project.resolve(service.module()).resolve(buildFolder).resolve(service.module() + ".jar"));
  }
}
