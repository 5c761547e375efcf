package dev.warren.system.runtime;

import static dev.warren.system.runtime.LoyaltyService.AWARDS;
import static dev.warren.system.runtime.LoyaltyService.DATABASE;
import static dev.warren.system.runtime.LoyaltyService.DEAD_LETTERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.AMQP;
import dev.warren.messages.Route;
import dev.warren.runtime.HopelessMessageException;
import dev.warren.runtime.Outbox;
import dev.warren.runtime.database.Database;
import dev.warren.system.harness.Queues;
import dev.warren.system.harness.Samples;
import dev.warren.system.harness.Sandbox;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;

class RuntimeIT {
  @AutoClose private static final Sandbox sandbox = new Sandbox("runtime");

  @AutoClose
  private static final ConfigurableApplicationContext service = LoyaltyService.start(sandbox);

  private static final Queues queues = sandbox.queues();

  private final Outbox outbox = service.getBean(Outbox.class);
  private final Database database = service.getBean(Database.class);
  private final LoyaltyService.Award award = service.getBean(LoyaltyService.Award.class);
  private final LoyaltyService.Audit audit = service.getBean(LoyaltyService.Audit.class);
  private final String member = Samples.unique();

  @AfterEach
  void nothingElseIsDeadLettered() {
    award.afterWriting = _ -> {};
    audit.afterWriting = _ -> {};
    assertThat(queues.drain(DEAD_LETTERS)).isEmpty();
  }

  @Test
  void aMessageTypeAndConsumersDefinedHereWork() {
    publish(List.of(awardTo(member)));

    awaitEffects(1, 1, 1);
  }

  @Test
  void aMessageCommitsWithItsTransactionOrNotAtAll() {
    assertThatThrownBy(() -> outbox.publish(awardTo(member)))
        .hasMessageContaining("inside a transaction");
    assertThatThrownBy(() ->
            database.inTransaction(() -> {
              outbox.publish(awardTo(member));
              throw new IllegalStateException("rolled back");
            }))
        .hasMessage("rolled back");

    publish(List.of(awardTo(member)));

    awaitEffects(1, 1, 1);
  }

  @Test
  void aRepeatedMessageTakesEffectOnce() {
    String repeated = typed(member);
    queues.publish(Route.COMMANDS, "points.award", Collections.nCopies(20, repeated));
    awaitEffects(1, 1, 1);

    queues.publish(Route.COMMANDS, "points.award", List.of(repeated, typed(member)));

    awaitEffects(2, 2, 2);
  }

  @Test
  void aFailingHandlerIsRetriedWithGrowingDelaysAndThenDeadLettered() {
    var firstTried = new java.util.concurrent.ConcurrentSkipListMap<Integer, Instant>();
    audit.afterWriting =
        envelope -> {
          if (envelope.data().member().endsWith("guilty")) {
            firstTried.putIfAbsent(envelope.attempt(), Instant.now());
            throw new IllegalStateException("the ledger is closed\n" + "x".repeat(200_000));
          }
        };
    var batch = new ArrayList<>(Collections.nCopies(49, awardTo(member)));
    batch.add(17, awardTo(member + "guilty"));

    publish(batch);

    List<Queues.Received> dead = queues.take(DEAD_LETTERS, 1);
    assertThat(dead).hasSize(1);
    assertThat(dead.get(0).header("warren-cause"))
        .startsWith("IllegalStateException: the ledger is closed x");
    assertThat(dead.get(0).header("warren-attempts")).isEqualTo("3");
    assertThat(dead.get(0).header("warren-queue")).isEqualTo("loyalty-service.audit");
    assertThat(dead.get(0).properties().getMessageId())
        .isEqualTo(dead.get(0).json().path("id").asString());
    assertThat(firstTried).containsOnlyKeys(1, 2, 3);
    assertThat(firstTried.get(2)).isAfter(firstTried.get(1).plusMillis(290));
    assertThat(firstTried.get(3)).isAfter(firstTried.get(2).plusMillis(890));
    // The failed writes were rolled back, and the other handler of the event never saw the retries.
    awaitEffects(50, 49, 50);

    audit.afterWriting = _ -> {};
    queues.publish("", "loyalty-service.audit", Collections.nCopies(2, dead.get(0).body()));
    awaitEffects(50, 50, 50);
  }

  @Test
  void aHopelessMessageIsDeadLetteredWithNoRetryWhateverPropertiesItHas() {
    award.afterWriting =
        _ -> {
          throw new HopelessMessageException("no such member");
        };
    var properties =
        new AMQP.BasicProperties.Builder()
            .expiration("600000")
            .headers(
                Map.of(
                    "bytes",
                    new byte[65_000],
                    "text",
                    "x".repeat(65_900),
                    "warren-attempts",
                    "many"));

    queues.publish(Route.COMMANDS, "points.award", properties.build(), List.of(typed(member)));

    Queues.Received dead = queues.take(DEAD_LETTERS, 1).get(0);
    assertThat(dead.header("warren-cause")).isEqualTo("no such member");
    assertThat(dead.header("warren-attempts")).isEqualTo("1");
    assertThat(dead.properties().getExpiration()).isNull();
    awaitEffects(0, 0, 0);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 25, 49})
  void anEmptyBodyAnywhereInABatchIsDeadLetteredAlone(int position) {
    var bodies = new ArrayList<>(Stream.generate(() -> typed(member)).limit(49).toList());
    bodies.add(position, "");
    // The consumer is kept busy, so that all fifty queue up into one batch.
    var busy = new CompletableFuture<Void>();
    var gate = new CompletableFuture<Void>();
    award.afterWriting =
        _ -> {
          busy.complete(null);
          gate.join();
        };
    publish(List.of(awardTo("someone else")));
    busy.join();

    queues.publish(Route.COMMANDS, "points.award", bodies);
    gate.complete(null);

    awaitEffects(49, 49, 49);
    assertThat(queues.take(DEAD_LETTERS, 1)).extracting(Queues.Received::body).containsExactly("");
  }

  @Test
  void aDatabaseOutagePausesConsumersAndUsesNoAttempts() {
    var attempts = ConcurrentHashMap.<Integer>newKeySet();
    award.afterWriting = envelope -> attempts.add(envelope.attempt());

    sandbox.withoutDatabase(
        DATABASE,
        () -> {
          queues.publish(
              Route.COMMANDS,
              "points.award",
              Stream.generate(() -> typed(member)).limit(30).toList());
          await()
              .during(Duration.ofSeconds(2))
              .until(() -> queues.consumers(AWARDS) == 0 && queues.ready(AWARDS) == 30);
        });

    awaitEffects(30, 30, 30);
    assertThat(attempts).containsExactly(1);
  }

  @Test
  void whatTheBrokerRefusesStaysVisibleInTheOutboxAndBlocksNothing() {
    var batch = new ArrayList<Record>();
    batch.add(new LoyaltyService.AwardPoints(member, 1, "x".repeat(17 << 20)));
    batch.add(new LoyaltyService.Unwanted(member));
    batch.addAll(Collections.nCopies(100, awardTo(member)));

    publish(batch);

    awaitEffects(100, 100, 100);
    JdbcClient tables = sandbox.database(DATABASE);
    await()
        .untilAsserted(() ->
            assertThat(
                    tables
                        .sql("select cause from runtime.outbox order by routing_key")
                        .query(String.class)
                        .list())
                .satisfiesExactly(
                    cause -> assertThat(cause).contains("larger than"),
                    cause ->
                        assertThat(cause).isEqualTo("no queue takes points.nobody-takes-this")));
    await()
        .until(() -> {
          tables.sql("delete from runtime.outbox").update();
          return sandbox.count(DATABASE, "runtime.outbox") == 0;
        });
  }

  @Test
  void aDeletedQueueComesBackAndNoMessageIsLost() {
    queues.delete(DEAD_LETTERS);
    queues.delete(AWARDS);

    publish(Collections.nCopies(10, awardTo(member)));

    awaitEffects(10, 10, 10);
  }

  @Test
  void aBacklogLargerThanAnyBatchDrains() {
    publish(Collections.nCopies(3000, awardTo(member)));

    awaitEffects(3000, 3000, 3000);
  }

  @Test
  void aPlanFromWhenItsTableWasTinyIsReplacedOnceTheTableGrows() {
    JdbcClient jdbc = service.getBean(JdbcClient.class);
    jdbc.sql(
            "create table growing (id int primary key) with (autovacuum_enabled = false); analyze growing")
        .update();

    jdbc.sql("insert into growing select generate_series(1, 10000)").update();

    await()
        .until(() ->
            sandbox.count(DATABASE, "pg_class where relname = 'growing' and reltuples = 10000")
                == 1);
  }

  private static LoyaltyService.AwardPoints awardTo(String member) {
    return new LoyaltyService.AwardPoints(member, 1, null);
  }

  static String typed(String member) {
    return Queues.message(
        "points.award", UUID.randomUUID(), "{\"member\": \"" + member + "\", \"points\": 1}");
  }

  private void publish(List<? extends Record> messages) {
    database.inTransaction(() -> {
      messages.forEach(outbox::publish);
      return messages;
    });
  }

  private void awaitEffects(long awards, long audits, long cheers) {
    await()
        .during(Duration.ofMillis(300))
        .untilAsserted(() ->
            assertThat(
                    Stream.of("award", "audit", "cheer")
                        .map(kind ->
                            sandbox.count(
                                DATABASE, "effect where what like '" + kind + " " + member + "%'")))
                .containsExactly(awards, audits, cheers));
  }
}
