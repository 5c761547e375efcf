package dev.warren.system;

import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Samples.order;
import static dev.warren.system.harness.Samples.race;
import static dev.warren.system.harness.Samples.unique;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Http;
import dev.warren.launcher.Ports;
import dev.warren.launcher.Service;
import dev.warren.system.harness.Instance;
import dev.warren.system.harness.Sandbox;
import dev.warren.system.harness.ScriptedSmtp;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.node.ObjectNode;

/** More than the services can take at once, on heaps of 256 MB. */
class OverloadIT {
  @AutoClose private static final Sandbox sandbox = new Sandbox("overload");
  @AutoClose private static ScriptedSmtp smtp;
  private static Instance orders;

  private final String email = address();

  @BeforeAll
  static void start() throws IOException {
    smtp = new ScriptedSmtp();
    var settings =
        Map.of(
            "_JAVA_OPTIONS", "-Xmx256m",
            "INTAKE_MAX_BACKLOG", "20",
            "ORDER_CONSUMER_PREFETCH", "2",
            "SMTP_HOST", Ports.LOOPBACK,
            "SMTP_PORT", String.valueOf(smtp.port()));
    orders = sandbox.launch(Service.ORDER, settings);
    sandbox.launch(Service.NOTIFICATION, settings).awaitReady();
    orders.awaitReady();
  }

  @Test
  void ordersThatOutrunTheirDecisionsGet429AndTheAcceptedAreMailed() {
    JdbcClient database = sandbox.database(Service.ORDER);
    database
        .sql(
            """
            create function dawdle() returns trigger language plpgsql as 'begin perform pg_sleep(0.2); return null; end';
            create trigger dawdle after update on orders execute function dawdle()
            """)
        .update();
    var accepted = new AtomicInteger();
    Http.Answer refusal;
    try {
      refusal =
          await()
              .until(
                  () -> {
                    List<Http.Answer> answers = race(60, _ -> post(order(email)));
                    answers.stream()
                        .filter(answer -> answer.status() == 202)
                        .forEach(_ -> accepted.incrementAndGet());
                    return answers.stream().filter(answer -> answer.status() != 202).findAny();
                  },
                  Optional::isPresent)
              .orElseThrow();
    } finally {
      database.sql("drop function dawdle cascade").update();
    }

    assertThat(refusal.expect(429).header("Retry-After")).isEqualTo("2");
    assertKeptAndRecovered(accepted.get());
  }

  @Test
  void requestsBeyondThoseThatMayWaitGet503AndTheAcceptedAreMailed() throws IOException {
    String body = order(email).toString();
    byte[] request =
        "POST /api/v1/orders HTTP/1.1\r\nHost: warren\r\nConnection: close\r\nAuthorization: Bearer %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s"
            .formatted(orders.secrets().apiKey(), body.length(), body)
            .getBytes(UTF_8);
    var sockets = new ArrayList<Socket>();
    // Each of the server's threads waits for the last byte of a body, until all requests are there.
    while (sockets.size() < 900) {
      var socket = new Socket(InetAddress.getLoopbackAddress(), orders.port());
      socket.getOutputStream().write(request, 0, request.length - 1);
      sockets.add(socket);
    }
    for (Socket socket : sockets) {
      socket.getOutputStream().write(request, request.length - 1, 1);
    }

    var answers = new ArrayList<String>();
    for (Socket socket : sockets) {
      try (socket) {
        answers.add(new String(socket.getInputStream().readAllBytes(), UTF_8));
      }
    }

    List<String> refusals =
        answers.stream().filter(answer -> !answer.startsWith("HTTP/1.1 202")).toList();
    assertThat(refusals)
        .anyMatch(answer -> answer.contains("too many requests are waiting"))
        .allMatch(answer ->
            answer.matches("(?s)HTTP/1.1 (503|429).*Retry-After: 2.*application/problem\\+json.*"));
    assertKeptAndRecovered(answers.size() - refusals.size());
  }

  @Test
  void aFloodOfTheLargestOrdersIsMailedWithoutRunningOutOfMemory() {
    ObjectNode large = order(email);
    ObjectNode line = large.withObject("/lines/0").put("name", "n".repeat(330));
    IntStream.range(1, 5000).forEach(_ -> large.withArray("lines").add(line));
    String body = large.toString();
    // Their events pile up, and then come all at once.
    smtp.script(_ -> ScriptedSmtp.HANG_UP);

    race(
        100,
        _ -> {
          Http keyed = orders.api().with("Idempotency-Key", unique());
          return await()
              .atMost(Duration.ofMinutes(3))
              .until(() -> keyed.post("/api/v1/orders", body).status(), status -> status == 202);
        });
    await().until(() -> sandbox.count(Service.ORDER, "orders where status = 'PLACED'") == 0);
    smtp.script(_ -> null);

    assertKeptAndRecovered(100);
  }

  @Test
  void anOutboxLargerThanTheHeapDrains() {
    String queue = sandbox.queues().subscribe("warren.events", "order.paid");

    sandbox
        .database(Service.ORDER)
        .sql(
            """
            insert into runtime.outbox (exchange, routing_key, message_id, correlation_id, body)
            select 'warren.events', 'order.paid', number, 'backlog', convert_to(repeat('x', 1400), 'UTF8')
            from generate_series(1, 200000) as number
            """)
        .update();

    await()
        .atMost(Duration.ofMinutes(4))
        .pollInterval(Duration.ofSeconds(1))
        .until(() -> sandbox.queues().ready(queue) >= 200_000);
    sandbox.queues().delete(queue);
    assertKeptAndRecovered(0);
  }

  private static Http.Answer post(ObjectNode order) {
    return orders.api().post("/api/v1/orders", order.toString());
  }

  private void assertKeptAndRecovered(int accepted) {
    await().until(() -> post(order(email)).status() == 202);
    await().atMost(Duration.ofMinutes(3)).until(() -> smtp.takenFor(email).size() > accepted);
    assertThat(sandbox.count(Service.ORDER, "orders where email_key = '" + email + "'"))
        .isEqualTo(accepted + 1);
    assertThat(smtp.takenFor(email).size()).isEqualTo(accepted + 1);
    assertThat(sandbox.queues().ready("order-service.dlq")).isZero();
    assertThat(sandbox.queues().ready("notification-service.dlq")).isZero();
  }
}
