package dev.warren.launcher.drill;

import dev.warren.launcher.Http;
import dev.warren.launcher.Service;
import dev.warren.launcher.Waiting;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The shop and its customers. Each request is sent again until it gets a definite answer. */
final class Load {
  static final int ACCOUNTS = 20;

  private static final int CLIENTS = 32;
  private static final int ORDERS_FOR_A_RESET = 100;
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  /** The id that each accepted order was given, by its number. */
  final Map<Integer, String> accepted = new ConcurrentHashMap<>();

  final AtomicIntegerArray resetsAccepted = new AtomicIntegerArray(ACCOUNTS);
  final AtomicIntegerArray resetsAttempted = new AtomicIntegerArray(ACCOUNTS);
  final AtomicInteger ordersAttempted = new AtomicInteger();
  final Queue<String> surprises = new ConcurrentLinkedQueue<>();

  private final AtomicInteger next = new AtomicInteger();
  private final AtomicLong nextTurn = new AtomicLong(System.nanoTime());
  private final List<Thread> clients = new ArrayList<>();
  private final Stage stage;
  private final Options options;
  private volatile boolean faultsOver;
  private volatile boolean paused;

  Load(Stage stage, Options options) {
    this.stage = stage;
    this.options = options;
  }

  static String accountOf(int index) {
    return "a" + index + "@drill.example";
  }

  /** The scarce SKUs sell out one after another, the last near the end. */
  int onHandOf(int scarce) {
    return options.orders() / 45 * (scarce + 1) / Plan.SCARCE_SKUS;
  }

  int begun() {
    return next.get();
  }

  void start() {
    stage
        .api(Service.ORDER)
        .put(
            "/api/v1/stock",
            IntStream.range(0, Plan.SCARCE_SKUS)
                .mapToObj(index ->
                    "{\"sku\": \"%s\", \"onHand\": %d}"
                        .formatted(Plan.scarce(index), onHandOf(index)))
                .collect(Collectors.joining(",", "[", "]")))
        .expect(200);
    stage
        .api(Service.NOTIFICATION)
        .post(
            "/api/v1/admin/webhooks",
            "{\"url\": \"%s\", \"events\": [\"order.confirmed\", \"order.rejected\", \"order.cancelled\", \"order.paid\"]}"
                .formatted(stage.webhookUrl()))
        .expect(201);
    for (int index = 0; index < ACCOUNTS; index++) {
      stage
          .api(Service.PASSWORD)
          .post(
              "/api/v1/accounts",
              "{\"email\": \"%s\", \"password\": \"%s\"}"
                  .formatted(accountOf(index), UUID.randomUUID()))
          .expect(201);
    }
    for (int client = 0; client < CLIENTS; client++) {
      clients.add(new Thread(this::work));
    }
    clients.add(new Thread(this::askForResets));
    for (Thread client : clients) {
      client.setDaemon(true);
      client.start();
    }
  }

  /** Returns once enough orders were placed and every request has its answer. */
  void finish() throws InterruptedException {
    faultsOver = true;
    for (Thread client : clients) {
      client.join();
    }
  }

  void withoutNewOrders(Runnable action) {
    paused = true;
    action.run();
    paused = false;
  }

  private boolean goesOn() {
    return next.get() < (faultsOver ? options.orders() : Options.MAX_ORDERS);
  }

  private void work() {
    long step = Duration.ofSeconds(1).toNanos() / options.rate();
    while (goesOn()) {
      Waiting.until(PATIENCE, () -> !paused);
      // Customers who could not order during an outage do not all come back at once.
      long turn =
          nextTurn.updateAndGet(last -> Math.max(last + step, System.nanoTime() - CLIENTS * step));
      Waiting.pause(Duration.ofNanos(turn - System.nanoTime()));
      carryOut(Plan.of(options.seed(), next.getAndIncrement()));
    }
  }

  private void carryOut(Plan plan) {
    insist(
            202,
            () -> {
              ordersAttempted.incrementAndGet();
              return stage
                  .api(Service.ORDER)
                  .with("Idempotency-Key", "drill-" + plan.number())
                  .post("/api/v1/orders", plan.order());
            })
        .map(answer -> answer.json().path("id").asString())
        .ifPresent(id -> {
          accepted.put(plan.number(), id);
          // Payment providers repeat themselves even when all is well.
          for (int report = 0; plan.upfront() && report < 2; report++) {
            insist(
                200,
                () ->
                    stage
                        .api(Service.ORDER)
                        .post("/api/v1/orders/" + id + "/payments", plan.payment()));
          }
          if (plan.cancelled()) {
            insist(
                200, () -> stage.api(Service.ORDER).post("/api/v1/orders/" + id + "/cancel", ""));
          }
        });
  }

  /** On a thread of its own, so that no order waits for password-service. */
  private void askForResets() {
    for (int count = 0; goesOn(); count++) {
      int account = count % ACCOUNTS;
      insist(
              200,
              () -> {
                resetsAttempted.incrementAndGet(account);
                try {
                  return stage
                      .api(Service.PASSWORD)
                      .post(
                          "/api/v1/password/forgot-password",
                          "{\"email\": \"%s\"}".formatted(accountOf(account)));
                } catch (UncheckedIOException e) {
                  // What never reached the service excuses no mail.
                  resetsAttempted.addAndGet(
                      account, e.getCause() instanceof ConnectException ? -1 : 0);
                  throw e;
                }
              })
          .ifPresent(_ -> resetsAccepted.incrementAndGet(account));
      Waiting.pause(
          Duration.ofSeconds(ORDERS_FOR_A_RESET)
              .dividedBy(Math.max(options.rate(), ORDERS_FOR_A_RESET)));
    }
  }

  private Optional<Http.Answer> insist(int wanted, Supplier<Http.Answer> request) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (System.nanoTime() - deadline < 0) {
      try {
        Http.Answer answer = request.get();
        if (answer.status() == wanted) {
          return Optional.of(answer);
        }
        if (answer.header("Retry-After").isEmpty()) {
          surprises.add("the answer " + answer.status() + ": " + answer.text());
        }
        if (answer.status() < 500 && answer.status() != 429) {
          return Optional.empty();
        }
      } catch (UncheckedIOException _) {
        // The service is away, and the request may or may not have taken effect.
      }
      Waiting.pause(Duration.ofMillis(250));
    }
    surprises.add("a request that was not accepted within " + PATIENCE.toMinutes() + " minutes");
    return Optional.empty();
  }
}
