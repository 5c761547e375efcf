package dev.warren.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.launcher.Configuration;
import dev.warren.launcher.Port;
import dev.warren.launcher.Ports;
import dev.warren.launcher.Secrets;
import dev.warren.launcher.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.images.builder.Transferable;
import org.testcontainers.lifecycle.Startables;
import org.testcontainers.postgresql.PostgreSQLContainer;
import org.testcontainers.rabbitmq.RabbitMQContainer;

/** The servers on Testcontainers, from the images that Compose uses. */
final class ContainerServers implements Servers {
  private static final Duration START_TIMEOUT = Duration.ofMinutes(3);

  private final Configuration configuration;
  private final RabbitMQContainer broker = new RabbitMQContainer("rabbitmq:4.2-management");
  private final PostgreSQLContainer postgres = new PostgreSQLContainer("postgres:18");
  private final GenericContainer<?> mailpit = new GenericContainer<>("axllent/mailpit:v1.30");

  ContainerServers(Path data) throws IOException {
    configuration = Configuration.write(data, new Settings(Map.of()));
    Secrets secrets = configuration.secrets();
    broker
        .withAdminUser(secrets.brokerUsername())
        .withAdminPassword(secrets.brokerPassword())
        .withStartupTimeout(START_TIMEOUT);
    postgres
        .withUsername("postgres")
        .withPassword(secrets.superuserPassword())
        .withCommand("postgres", "-N", "300")
        .withCopyToContainer(
            Transferable.of(Files.readString(configuration.postgresRoles())),
            "/docker-entrypoint-initdb.d/roles.sql")
        .withStartupTimeout(START_TIMEOUT);
    mailpit
        .withExposedPorts(1025, 8025)
        .withEnv(
            Map.of(
                "MP_MAX_MESSAGES",
                "10000",
                "MP_SMTP_DISABLE_RDNS",
                "true",
                "MP_DISABLE_VERSION_CHECK",
                "true"))
        .waitingFor(Wait.forHttp("/readyz").forPort(8025));
    Startables.deepStart(broker, postgres, mailpit).join();
  }

  @Override
  public Configuration configuration() {
    return configuration;
  }

  @Override
  public Ports ports() {
    return new Ports(
        broker.getHost(),
        Map.of(
            Port.RABBITMQ, broker.getAmqpPort(),
            Port.RABBITMQ_MANAGEMENT, broker.getHttpPort(),
            Port.POSTGRES, postgres.getFirstMappedPort(),
            Port.MAILPIT_SMTP, mailpit.getMappedPort(1025),
            Port.MAILPIT, mailpit.getMappedPort(8025)));
  }

  /** Stops the broker inside its container, which would come back on other ports. */
  @Override
  public void stopBroker() {
    control("stop_app");
  }

  @Override
  public void startBroker() {
    control("start_app");
  }

  @Override
  public void close() {
    List.of(broker, postgres, mailpit).forEach(GenericContainer::stop);
  }

  private void control(String command) {
    try {
      var result = broker.execInContainer("rabbitmqctl", command);
      assertThat(result.getExitCode()).as(result.getStderr()).isZero();
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
