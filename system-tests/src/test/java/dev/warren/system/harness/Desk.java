package dev.warren.system.harness;

import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Ports;
import dev.warren.launcher.Service;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** All services and a second notification-service, with a mail server that tests may break. */
public final class Desk {
  public static final String DEAD_LETTERS = "/api/v1/admin/dead-letters";

  public static final Sandbox SANDBOX = new Sandbox("desk");
  public static final ScriptedSmtp SMTP;

  /** Takes the exported spans. */
  public static final Endpoint COLLECTOR;

  public static final Instance ORDERS;
  public static final Instance NOTIFICATIONS;
  public static final Instance SECOND_NOTIFICATIONS;
  public static final Instance PASSWORDS;

  static {
    try {
      SMTP = new ScriptedSmtp();
      COLLECTOR = new Endpoint();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    var settings =
        Map.of(
            "SMTP_HOST",
            Ports.LOOPBACK,
            "SMTP_PORT",
            String.valueOf(SMTP.port()),
            "SMTP_CONNECTIONS",
            "2",
            "RETRY_DELAYS",
            "100ms,1h",
            "WEBHOOK_ALLOWED_HOSTS",
            "localhost",
            "HEARTBEAT_INTERVAL",
            "5s",
            "OTLP_ENDPOINT",
            COLLECTOR.url(),
            "OTLP_SAMPLING",
            "0");
    Map<Service, Instance> all = SANDBOX.launchAll(settings);
    ORDERS = all.get(Service.ORDER);
    NOTIFICATIONS = all.get(Service.NOTIFICATION);
    PASSWORDS = all.get(Service.PASSWORD);
    SECOND_NOTIFICATIONS = SANDBOX.launch(Service.NOTIFICATION, settings).awaitReady();
  }

  private Desk() {}

  /** Undoes what a test may have broken. */
  public static void mend() throws IOException {
    SMTP.script(_ -> null);
    SMTP.reopen();
    NOTIFICATIONS.deleteWebhooks();
    Stream.of(Service.values())
        .forEach(service -> SANDBOX.queues().purge(service.module() + ".dlq"));
  }

  /** Places an order whose mail is refused, and lets the mail server take mail again. */
  public static PlacedOrder withDeadConfirmation(ObjectNode body) {
    String email = body.at("/customer/email").asString();
    SMTP.script(step -> step.is("RCPT", email) ? "550 5.2.1 mailbox disabled" : null);
    var order = PlacedOrder.decided(ORDERS, body);
    await().until(() -> !deadLettersOf(order).isEmpty());
    SMTP.script(_ -> null);
    return order;
  }

  public static List<String> deadLettersOf(PlacedOrder order) {
    return NOTIFICATIONS
        .admin()
        .get(DEAD_LETTERS + "?orderId=" + order.id())
        .expect(200)
        .json()
        .path("items")
        .findValuesAsString("id");
  }
}
