package dev.warren.system.harness;

import dev.warren.launcher.Configuration;
import dev.warren.launcher.Folders;
import dev.warren.launcher.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.testcontainers.DockerClientFactory;

/** Real RabbitMQ, PostgreSQL and Mailpit, started once for the whole build. */
public interface Servers extends AutoCloseable {
  Path PROJECT = Path.of("..").toAbsolutePath().normalize();

  /** In containers where a Docker engine answers, and else as native processes. */
  static Servers shared() {
    return Once.SERVERS;
  }

  Configuration configuration();

  Ports ports();

  void stopBroker();

  void startBroker();

  @Override
  void close();

  /** Holds the instance, and stops it when the tests' JVM ends. */
  final class Once {
    private static final Servers SERVERS = start();

    private Once() {}

    private static Servers start() {
      org.awaitility.Awaitility.setDefaultTimeout(Duration.ofSeconds(60));
      try {
        Path data = Files.createTempDirectory("warren-tests-");
        Servers servers =
            DockerClientFactory.instance().isDockerAvailable()
                ? new ContainerServers(data)
                : new ProcessServers(data);
        Runnable cleanUp =
            () -> {
              Sandbox.closeAll();
              servers.close();
              Folders.delete(data);
            };
        Runtime.getRuntime().addShutdownHook(new Thread(cleanUp));
        return servers;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
