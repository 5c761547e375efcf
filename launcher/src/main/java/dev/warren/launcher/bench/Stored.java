package dev.warren.launcher.bench;

import dev.warren.launcher.Http;
import dev.warren.launcher.Service;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleSupplier;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Warren with a million orders and mails, against empty tables. The two sets take turns. */
record Stored(Rig rig, Rounds rounds, Options options, Contender warren) {
  private static final int CALLS = 51;

  // Copies of one real row, from the past year, that differ in all that is indexed.
  private static final String FILL =
      """
      create schema parked authorization %2$s;
      set role %2$s;
      create table parked.%1$s (like %1$s including all);
      create function pg_temp.past(number int) returns uuid
        return (lpad(to_hex(%4$d + number * 30000::bigint), 12, '0') || '70008000000000000000')::uuid;
      create temporary table copy as select * from %1$s limit 1;
      insert into parked.%1$s %3$s from copy, generate_series(1, 1000000) as number;
      vacuum analyze parked.%1$s;
      reset role;
      checkpoint
      """;
  private static final String ORDERS =
      """
      (id, status, version, reference, email_key, idempotency_key, fingerprint, details, steps, created_at)
      select pg_temp.past(number), status, version, 'old' || number, to_hex(number % 200000 * 21467::bigint) || '@example.com',
        gen_random_uuid(), fingerprint, details, steps, created_at
      """;
  private static final String MAILS =
      """
      (id, topic, template, reference, recipient, subject, status, attempts, variables)
      select pg_temp.past(number), pg_temp.past(number), template, 'old' || number, to_hex(number % 200000 * 21467::bigint) || '@example.com',
        subject, status, attempts, variables
      """;

  void measure() {
    long yearAgo = Instant.now().minus(Duration.ofDays(365)).toEpochMilli();
    rig.servers.sql(
        Service.ORDER.database(),
        FILL.formatted("orders", Service.ORDER.database(), ORDERS, yearAgo));
    rig.servers.sql(
        Service.NOTIFICATION.database(),
        FILL.formatted("notification", Service.NOTIFICATION.database(), MAILS, yearAgo));
    var shares = new Sample();
    for (int round = 0; round < options.rounds(); round++) {
      onBoth("truncate %1$s");
      double empty = rounds.rate(warren, Workload.THREE_LINES, options.round());
      swap();
      shares.add(100 * rounds.rate(warren, Workload.THREE_LINES, options.round()) / empty);
      swap();
    }
    Bench.report(
        "Per cent of the rate with 1,000,000 stored orders and mails: %s", shares.format("%.0f"));
    swap();
    timeCalls();
    swap();
  }

  private void timeCalls() {
    Http orders = rig.api(Service.ORDER);
    Http mails = rig.api(Service.NOTIFICATION);
    List<JsonNode> old =
        IntStream.rangeClosed(1, CALLS)
            .mapToObj(call ->
                orders
                    .get("/api/v1/orders?reference=old" + call * 19_001)
                    .expect(200)
                    .json()
                    .at("/items/0"))
            .toList();
    time("Orders by address", call -> orders.get("/api/v1/orders?email=" + addressOf(call)));
    time("An order by reference", call -> orders.get("/api/v1/orders?reference=old" + call * 9973));
    time("Orders of a common status", _ -> orders.get("/api/v1/orders?status=CONFIRMED"));
    time("Orders of a rare status", _ -> orders.get("/api/v1/orders?status=REJECTED"));
    time(
        "Orders of a common and a rare status",
        _ -> orders.get("/api/v1/orders?status=CONFIRMED&paymentStatus=REFUND_DUE"));
    time(
        "A timeline",
        call -> orders.get("/api/v1/orders/" + old.get(call).path("id").asString() + "/timeline"));
    time("Mails by address", call -> mails.get("/api/v1/notifications?to=" + addressOf(call)));
    time("Mails of a common status", _ -> mails.get("/api/v1/notifications?status=SENT"));
    time("Mails of a rare status", _ -> mails.get("/api/v1/notifications?status=FAILED"));
    for (int lines : List.of(500, 5000)) {
      var large =
          new Workload("", number -> Workload.order(number, IntStream.range(0, lines)), Set.of());
      time(
          "An order of " + lines + " lines, to its mail",
          5,
          () -> 1000 / rounds.rate(warren, large, Traffic.flatOut(1)));
    }
    for (int rows : List.of(10_000, 100_000)) {
      String file =
          IntStream.range(0, rows)
              .mapToObj(row -> "FILE-" + row + "," + row % 977)
              .collect(Collectors.joining("\n", "sku,onHand\n", "\n"));
      time(
          "A stock file of " + rows + " rows",
          5,
          () -> millisOf(() -> orders.with("Content-Type", "text/csv").put("/api/v1/stock", file)));
    }
  }

  private static String addressOf(int call) {
    return Long.toHexString(call * 997L * 21_467) + "@example.com";
  }

  private static void time(String what, IntFunction<Http.Answer> request) {
    var next = new AtomicInteger();
    time(what, CALLS, () -> millisOf(() -> request.apply(next.getAndIncrement())));
  }

  private static void time(String what, int times, DoubleSupplier millis) {
    var sample = new Sample();
    DoubleStream.generate(millis).limit(times).forEach(sample::add);
    Bench.report("  %s, in ms: %s", what, sample.format("%.0f"));
  }

  private static double millisOf(Supplier<Http.Answer> request) {
    long start = System.nanoTime();
    request.get().expect(200);
    return (System.nanoTime() - start) / 1e6;
  }

  private void swap() {
    onBoth(
        """
        begin;
        create schema passing;
        alter table public.%1$s set schema passing;
        alter table parked.%1$s set schema public;
        alter table passing.%1$s set schema parked;
        drop schema passing;
        commit
        """);
  }

  private void onBoth(String statements) {
    rig.servers.sql(Service.ORDER.database(), statements.formatted("orders"));
    rig.servers.sql(Service.NOTIFICATION.database(), statements.formatted("notification"));
  }
}
