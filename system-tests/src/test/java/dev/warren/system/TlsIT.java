package dev.warren.system;

import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Samples.order;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Port;
import dev.warren.launcher.Ports;
import dev.warren.launcher.Service;
import dev.warren.system.harness.Inbox;
import dev.warren.system.harness.Instance;
import dev.warren.system.harness.Sandbox;
import dev.warren.system.harness.Servers;
import dev.warren.system.harness.TlsFront;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The TLS settings, taken as they stand in the docs. */
class TlsIT {
  private static final Pattern SETTING = Pattern.compile("(?m)^([A-Z_]+)='?(.*?)'?$");

  @AutoClose private static final Sandbox sandbox = new Sandbox("tls");
  @AutoClose private static TlsFront front;

  @BeforeAll
  static void makeCertificate(@TempDir Path folder) throws Exception {
    front = new TlsFront(folder);
  }

  @Test
  void anOrderIsMailedOverTlsToBrokerDatabaseAndMailServer() throws IOException {
    Instance orders = launch(Service.ORDER, "localhost", "localhost");
    Instance notifications = launch(Service.NOTIFICATION, "localhost", "localhost");
    String email = address();

    orders.awaitReady().place(order(email));

    await().untilAsserted(() -> assertThat(Inbox.of(email)).hasSize(1));
    List.of(orders, notifications).forEach(instance -> instance.process().close());
  }

  @Test
  void aBrokerOfAnotherNameIsRefused() throws IOException {
    Instance orders = launch(Service.ORDER, Ports.LOOPBACK, "localhost");

    await()
        .untilAsserted(() ->
            assertThat(orders.process().output())
                .contains("No subject alternative names matching"));
    orders.process().kill();
  }

  @Test
  void aDatabaseOfAnotherNameIsRefused() throws IOException {
    Instance orders = launch(Service.ORDER, "localhost", Ports.LOOPBACK);

    await()
        .untilAsserted(
            () -> assertThat(orders.process().output()).contains("Server name validation failed"));
    orders.process().kill();
  }

  private static Instance launch(Service service, String brokerHost, String databaseHost)
      throws IOException {
    String database = sandbox.connectionSettings(service).get("spring.datasource.url");
    String documented =
        Files.readString(Servers.PROJECT.resolve("docs/deploying.md"))
            .replaceAll(
                "rabbit\\d\\.example\\.com:5671", brokerHost + ":" + front.before(Port.RABBITMQ))
            .replaceAll(
                "db\\d\\.example\\.com:5432", databaseHost + ":" + front.before(Port.POSTGRES))
            .replace("/warren_order", database.substring(database.lastIndexOf('/')))
            .replace("smtp.example.com", "localhost")
            .replace("SMTP_PORT=465", "SMTP_PORT=" + front.before(Port.MAILPIT_SMTP))
            .replace("/etc/warren/ca.pem", front.certificate().toString());
    return sandbox.launch(
        service,
        SETTING
            .matcher(documented)
            .results()
            .collect(Collectors.toMap(line -> line.group(1), line -> line.group(2))));
  }
}
