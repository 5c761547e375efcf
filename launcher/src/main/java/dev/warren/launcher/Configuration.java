package dev.warren.launcher;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import tools.jackson.databind.json.JsonMapper;

/**
 * The files that give each part its secrets, and no others. Each part has a folder of its own,
 * which under Compose is a volume of its own.
 */
public record Configuration(Path folder, Secrets secrets) {

  /** Writes all files afresh, so that a changed setting takes effect at the next start. */
  public static Configuration write(Path folder, Settings settings) throws IOException {
    var configuration = new Configuration(folder, secretsIn(folder, settings));
    configuration.writePostgres();
    configuration.writeBroker();
    save(folder.resolve("prometheus/api-key"), configuration.secrets().apiKey());
    for (Service service : Service.values()) {
      configuration.writeService(service);
    }
    configuration.writeGateway();
    return configuration;
  }

  static Secrets secretsIn(Path folder, Settings settings) throws IOException {
    Path kept = Folders.secluded(folder.resolve("secrets"));
    return Secrets.loadOrGenerate(kept.resolve("generated.properties"), settings);
  }

  /** SQL, a statement on each line, that makes a role and a database for each service. */
  public Path postgresRoles() {
    return folder.resolve("postgres/roles.sql");
  }

  public Path brokerDefinitions() {
    return folder.resolve("rabbitmq/definitions.json");
  }

  Path brokerConfig() {
    return folder.resolve("rabbitmq/rabbitmq.conf");
  }

  Path secretsOf(String module) {
    return folder.resolve(module).resolve("secrets.properties");
  }

  private void writePostgres() throws IOException {
    var sql = new StringBuilder();
    for (Service service : Service.values()) {
      sql.append(
          """
          create role %1$s login password '%2$s';
          create database %1$s owner %1$s;
          revoke all on database %1$s from public;
          """
              .formatted(service.database(), secrets.databasePassword(service)));
    }
    save(postgresRoles(), sql.toString());
    save(folder.resolve("postgres/password"), secrets.superuserPassword());
  }

  /**
   * Unlike {@code default_pass}, definitions are read at every start. They also leave out guest.
   */
  private void writeBroker() throws IOException {
    String user = secrets.brokerUsername();
    var login =
        Map.of(
            "name", user, "password", secrets.brokerPassword(), "tags", List.of("administrator"));
    var grant = Map.of("user", user, "vhost", "/", "configure", ".*", "write", ".*", "read", ".*");
    var definitions =
        Map.of(
            "vhosts", List.of(Map.of("name", "/")),
            "users", List.of(login),
            "permissions", List.of(grant));
    save(brokerDefinitions(), JsonMapper.shared().writeValueAsString(definitions));
    save(
        brokerConfig(),
        """
        definitions.import_backend = local_filesystem
        definitions.local.path = %s
        """
            .formatted(brokerDefinitions()));
  }

  private void writeService(Service service) throws IOException {
    var properties = new Properties();
    properties.setProperty("warren.api-key", secrets.apiKeys());
    properties.setProperty("warren.admin-key", secrets.adminKeys());
    properties.setProperty("spring.datasource.password", secrets.databasePassword(service));

    if (service != Service.ORDER) {
      properties.setProperty("warren.reset-key", secrets.resetKeys());
    }
    writeSecrets(service.module(), properties);
  }

  private void writeGateway() throws IOException {
    var properties = new Properties();
    properties.setProperty("jms.password", secrets.jmsPassword());
    writeSecrets(ServiceJars.GATEWAY, properties);
  }

  private void writeSecrets(String module, Properties properties) throws IOException {
    properties.setProperty("spring.rabbitmq.username", secrets.brokerUsername());
    properties.setProperty("spring.rabbitmq.password", secrets.brokerPassword());
    var text = new ByteArrayOutputStream();
    properties.store(text, "Written at every start.");
    save(secretsOf(module), text.toString(US_ASCII));
  }

  private static void save(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
