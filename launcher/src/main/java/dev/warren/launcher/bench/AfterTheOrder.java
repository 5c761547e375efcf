package dev.warren.launcher.bench;

import com.sun.net.httpserver.HttpServer;
import dev.warren.launcher.Http;
import dev.warren.launcher.LaunchException;
import dev.warren.launcher.Ports;
import dev.warren.launcher.Service;
import dev.warren.launcher.Waiting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Times the other steps of an order's life, from the first call to the last mail or webhook. */
final class AfterTheOrder {
  private static final int ORDERS = 3000;
  private static final int CALLERS = 32;
  private static final int ROUNDS_TO_WARM_UP = 2;

  private final Map<String, Sample> rates = new LinkedHashMap<>();
  private final ExecutorService callers = Executors.newFixedThreadPool(CALLERS);
  private final AtomicLong hooks = new AtomicLong();
  private final Rig rig;
  private final Rounds rounds;
  private final Options options;
  private volatile long lastHook;

  AfterTheOrder(Rig rig, Rounds rounds, Options options) {
    this.rig = rig;
    this.rounds = rounds;
    this.options = options;
  }

  void measure() {
    HttpServer endpoint = startEndpoint();
    try {
      Http admin = rig.api(Service.NOTIFICATION);
      String webhook =
          admin
              .post(
                  "/api/v1/admin/webhooks",
                  "{\"url\": \"http://%s:%d/\", \"events\": [\"order.corrected\"]}"
                      .formatted(Ports.LOOPBACK, endpoint.getAddress().getPort()))
              .expect(201)
              .json()
              .path("id")
              .asString();
      for (int round = -ROUNDS_TO_WARM_UP; round < options.rounds(); round++) {
        if (round == 0) {
          rates.clear();
        }
        liveThrough();
      }
      admin.delete("/api/v1/admin/webhooks/" + webhook).expect(204);
    } finally {
      callers.shutdownNow();
      endpoint.stop(0);
    }
    rates.forEach((what, rate) -> Bench.report("%s, a second: %s", what, rate.format("%.0f")));
  }

  private void liveThrough() {
    Http orders = rig.api(Service.ORDER);
    List<String> bodies = rounds.next(Workload.THREE_LINES, ORDERS);
    List<String> paths =
        call(
                number ->
                    orders.post("/api/v1/orders", bodies.get(number).replace("invoice", "upfront")),
                202)
            .stream()
            .map(answer -> answer.header("Location"))
            .toList();
    if (!Waiting.until(
        Duration.ofMinutes(1),
        () -> orders.get("/api/v1/orders?status=PLACED").json().path("items").isEmpty())) {
      throw new LaunchException("Orders were not decided within a minute");
    }
    timeMails(
        "Payments",
        number ->
            orders.post(
                paths.get(number) + "/payments",
                "{\"transactionId\": \"%s\", \"outcome\": \"captured\", \"amount\": \"29.97\", \"currency\": \"EUR\"}"
                    .formatted(number)),
        200);
    String shipment = "{\"shipmentId\": \"first\", \"lines\": [{\"line\": 1, \"quantity\": 1}]}";
    timeMails(
        "Part shipments", number -> orders.post(paths.get(number) + "/shipments", shipment), 200);
    timeHooks(
        "Corrections with a webhook",
        number -> orders.patch(paths.get(number), "{\"customer\": {\"phone\": \"1\"}}"));
    timeMails("Cancellations", number -> orders.post(paths.get(number) + "/cancel", ""), 200);
    Http mails = rig.api(Service.NOTIFICATION);
    timeMails(
        "Mails of the shop's own",
        number ->
            mails.post(
                "/api/v1/notifications",
                "{\"to\": \"reader.%d@example.com\", \"template\": \"message\", \"data\": {\"subject\": \"News\", \"text\": \"Hello\"}}"
                    .formatted(number)),
        202);
  }

  private void timeMails(String what, IntFunction<Http.Answer> request, int status) {
    rounds.oweMails(ORDERS);
    long start = System.nanoTime();
    call(request, status);
    rounds.awaitMails();
    record(what, rig.sink.lastTaken() - start);
  }

  private void timeHooks(String what, IntFunction<Http.Answer> request) {
    hooks.set(0);
    long start = System.nanoTime();
    call(request, 200);
    if (!Waiting.until(Duration.ofMinutes(1), () -> hooks.get() == ORDERS)) {
      throw new LaunchException("%d webhooks were due, and %d came".formatted(ORDERS, hooks.get()));
    }
    record(what, lastHook - start);
  }

  private void record(String what, long nanos) {
    rates.computeIfAbsent(what, _ -> new Sample()).add(ORDERS * 1e9 / nanos);
  }

  private List<Http.Answer> call(IntFunction<Http.Answer> request, int status) {
    List<CompletableFuture<Http.Answer>> answers =
        IntStream.range(0, ORDERS)
            .mapToObj(number -> CompletableFuture.supplyAsync(() -> request.apply(number), callers))
            .toList();
    return answers.stream().map(answer -> answer.join().expect(status)).toList();
  }

  private HttpServer startEndpoint() {
    try {
      var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
      server.createContext(
          "/",
          exchange -> {
            try (exchange) {
              exchange.getRequestBody().readAllBytes();
              exchange.sendResponseHeaders(204, -1);
            }
            lastHook = System.nanoTime();
            hooks.incrementAndGet();
          });
      server.start();
      return server;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
