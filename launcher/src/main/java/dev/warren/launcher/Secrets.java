package dev.warren.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Properties;
import java.util.stream.Stream;

/** Secrets that are generated at the first start and kept. Settings override keys and logins. */
public final class Secrets {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final String API_KEY = "WARREN_API_KEY";
  private static final String ADMIN_KEY = "WARREN_ADMIN_KEY";
  private static final String BROKER_PASSWORD = "RABBITMQ_PASSWORD";
  private static final String RESET_KEY = "WARREN_RESET_KEY";
  private static final String JMS_PASSWORD = "JMS_PASSWORD";
  private static final String SUPERUSER = "postgres";

  private final Properties generated;
  private final Settings settings;

  private Secrets(Properties generated, Settings settings) {
    this.generated = generated;
    this.settings = settings;
  }

  static Secrets loadOrGenerate(Path file, Settings settings) throws IOException {
    var generated = new Properties();
    if (Files.exists(file)) {
      try (InputStream in = Files.newInputStream(file)) {
        generated.load(in);
      }
    }
    int known = generated.size();
    Stream.concat(
            Stream.of(API_KEY, ADMIN_KEY, BROKER_PASSWORD, RESET_KEY, JMS_PASSWORD, SUPERUSER),
            Arrays.stream(Service.values()).map(Service::database))
        .forEach(name -> generated.putIfAbsent(name, HexFormat.of().formatHex(randomBytes(24))));
    if (generated.size() > known) {
      // Half a file would lock Warren out of its own databases.
      Path draft = file.resolveSibling(file.getFileName() + ".new");
      try (OutputStream out =
          Files.newOutputStream(
              draft,
              StandardOpenOption.CREATE,
              StandardOpenOption.TRUNCATE_EXISTING,
              StandardOpenOption.SYNC)) {
        generated.store(out, "Generated secrets. Back them up with the data.");
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
    return new Secrets(generated, settings);
  }

  static byte[] randomBytes(int count) {
    var bytes = new byte[count];
    RANDOM.nextBytes(bytes);
    return bytes;
  }

  /** The first of the shop's keys. */
  public String apiKey() {
    return first(apiKeys());
  }

  /** The first of the admin keys. */
  public String adminKey() {
    return first(adminKeys());
  }

  public String brokerUsername() {
    return settings.get("RABBITMQ_USERNAME").orElse("warren");
  }

  public String brokerPassword() {
    return overridable(BROKER_PASSWORD);
  }

  public String jmsUsername() {
    return settings.get("JMS_USERNAME").orElse("warren");
  }

  public String jmsPassword() {
    return overridable(JMS_PASSWORD);
  }

  public String superuserPassword() {
    return generated.getProperty(SUPERUSER);
  }

  public String databasePassword(Service service) {
    return generated.getProperty(service.database());
  }

  String resetKeys() {
    return overridable(RESET_KEY);
  }

  String apiKeys() {
    return overridable(API_KEY);
  }

  String adminKeys() {
    return overridable(ADMIN_KEY);
  }

  /** What a user needs, as lines that a shell can source. */
  String asShellLines() {
    return shellLine(API_KEY, apiKey())
        + shellLine(ADMIN_KEY, adminKey())
        + shellLine("RABBITMQ_USERNAME", brokerUsername())
        + shellLine(BROKER_PASSWORD, brokerPassword())
        + shellLine("JMS_USERNAME", jmsUsername())
        + shellLine(JMS_PASSWORD, jmsPassword());
  }

  private String overridable(String name) {
    return settings.get(name).orElse(generated.getProperty(name));
  }

  private static String first(String list) {
    return list.split(",", 2)[0].strip();
  }

  private static String shellLine(String name, String value) {
    return name
        + "="
        + (value.matches("[\\w.-]+") ? value : "'" + value.replace("'", "'\\''") + "'")
        + "\n";
  }
}
