package dev.warren.system.password;

import static dev.warren.system.harness.Samples.address;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Ports;
import dev.warren.launcher.Service;
import dev.warren.messages.Route;
import dev.warren.system.harness.Instance;
import dev.warren.system.harness.Samples;
import dev.warren.system.harness.Sandbox;
import dev.warren.system.harness.ScriptedSmtp;
import dev.warren.system.harness.Visitor;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Prints the figures for password reset in docs/speed.md. It runs only when it is named. */
class ResetBenchmark {
  private static final int BACKLOG = 20_000;
  private static final int LINKS_TIMED = 50;
  private static final int WARM_UP_REQUESTS = 200;
  private static final int REQUESTS_TIMED = 400;
  private static final int KNOWN_ACCOUNTS = 300;
  private static final Duration SLOW_SERVER = Duration.ofMillis(20);
  private static final String ORDER_MAILS = "notification-service.order-confirmed";

  @AutoClose private final Sandbox sandbox = new Sandbox("resetbench");
  @AutoClose private ScriptedSmtp smtp;
  private final Map<String, CompletableFuture<Long>> arrivals = new ConcurrentHashMap<>();
  private final Random random = new Random(3);
  private volatile Duration serverDelay = Duration.ZERO;
  private Instance passwords;
  private List<String> known;

  @Test
  void measure() throws IOException {
    start();
    IntStream.range(0, WARM_UP_REQUESTS).forEach(number -> millisToAnswer(number % 2 == 0));

    print("link, idle", millisToMail(0));
    compareAnswers("in random order", _ -> random.nextBoolean());
    compareAnswers("in runs of 100", number -> number / 100 % 2 == 0);
    print("link, behind " + BACKLOG + " order mails", millisToMail(BACKLOG));
    serverDelay = SLOW_SERVER;
    print("the same, with a slow mail server", millisToMail(BACKLOG));
  }

  /** Shipped settings, but for limits that would stop the work that is to be timed. */
  private void start() throws IOException {
    smtp = new ScriptedSmtp();
    smtp.script(step -> {
      LockSupport.parkNanos(serverDelay.toNanos());
      if (step.verb().equals(".") && arrivals.containsKey(step.recipient())) {
        arrivals.get(step.recipient()).complete(System.nanoTime());
      }
      return null;
    });
    var settings =
        Map.of(
            "JAVA_TOOL_OPTIONS", "",
            "SMTP_HOST", Ports.LOOPBACK,
            "SMTP_PORT", String.valueOf(smtp.port()),
            "RESET_REQUESTS_PER_CLIENT", "1000000/1h",
            "RESET_MAILS_PER_ADDRESS", "1000000/1h",
            "RESET_MAILS_IN_ALL", "1000000/1h");
    Instance notifications = sandbox.launch(Service.NOTIFICATION, settings);
    passwords = sandbox.launch(Service.PASSWORD, settings).awaitReady();
    notifications.awaitReady();
    known = Stream.generate(this::account).limit(KNOWN_ACCOUNTS).toList();
  }

  private String account() {
    String email = address();
    passwords.openAccount(email, Visitor.password());
    return email;
  }

  /** Also by the request before, since work that it left behind could slow the next one down. */
  private void compareAnswers(String order, IntPredicate isKnown) {
    var own = Map.of(true, new ArrayList<Double>(), false, new ArrayList<Double>());
    var after = Map.of(true, new ArrayList<Double>(), false, new ArrayList<Double>());
    boolean previous = false;
    for (int number = 0; number < REQUESTS_TIMED; number++) {
      boolean hasAccount = isKnown.test(number);
      double millis = millisToAnswer(hasAccount);
      own.get(hasAccount).add(millis);
      after.get(previous).add(millis);
      previous = hasAccount;
    }
    print("answer " + order + ", known", own.get(true));
    print("answer " + order + ", unknown", own.get(false));
    print("answer " + order + ", after a known", after.get(true));
    print("answer " + order + ", after an unknown", after.get(false));
  }

  private double millisToAnswer(boolean hasAccount) {
    String unknown = address();
    String email = hasAccount ? known.get(random.nextInt(known.size())) : unknown;
    long start = System.nanoTime();
    new Visitor(passwords.anonymous()).forgot(email).expect(200);
    return (System.nanoTime() - start) / 1e6;
  }

  /** From the request to the end of the mail, while at least that many order mails wait. */
  private List<Double> millisToMail(int backlog) {
    var times = new ArrayList<Double>();
    for (String email : Stream.generate(this::account).limit(LINKS_TIMED).toList()) {
      await().until(() -> smtp.takenFor(email).size() == 1);
      while (backlog > 0 && sandbox.queues().ready(ORDER_MAILS) < backlog + 2000) {
        List<String> orders =
            Stream.generate(() -> Samples.confirmation("ada@sale.example")).limit(10_000).toList();
        sandbox.queues().publish(Route.EVENTS, "order.confirmed", orders);
      }
      var arrival = arrivals.computeIfAbsent(email, _ -> new CompletableFuture<>());
      long start = System.nanoTime();
      new Visitor(passwords.anonymous()).forgot(email).expect(200);
      times.add((arrival.orTimeout(60, TimeUnit.SECONDS).join() - start) / 1e6);
      assertThat(sandbox.queues().ready(ORDER_MAILS)).isGreaterThanOrEqualTo(backlog);
    }
    return times;
  }

  private static void print(String what, List<Double> millis) {
    List<Double> sorted = millis.stream().sorted().toList();
    int count = sorted.size();
    System.out.printf(
        "%-45s median %7.2f ms, p90 %7.2f, slowest %7.2f, of %d%n",
        what, sorted.get(count / 2), sorted.get(count * 9 / 10), sorted.get(count - 1), count);
  }
}
