package dev.warren.system.runtime;

import dev.warren.launcher.Service;
import dev.warren.messages.Command;
import dev.warren.messages.Event;
import dev.warren.messages.Subscription;
import dev.warren.runtime.Envelope;
import dev.warren.runtime.FromQueue;
import dev.warren.runtime.Handler;
import dev.warren.runtime.Outbox;
import dev.warren.runtime.database.Columns;
import dev.warren.system.harness.Sandbox;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A service with messages and handlers of its own, which the runtime has never heard of. */
@EnableAutoConfiguration
@Import({LoyaltyService.Award.class, LoyaltyService.Audit.class, LoyaltyService.Cheer.class})
class LoyaltyService {
  static final String AWARDS = "loyalty-service.award";
  static final String DEAD_LETTERS = "loyalty-service.dlq";

  /** Any role will do, so it borrows the database of password-service. */
  static final Service DATABASE = Service.PASSWORD;

  @Command("points.award")
  record AwardPoints(String member, int points, @Nullable String note) {}

  @Event("points.awarded")
  record PointsAwarded(String member) {}

  @Command("points.nobody-takes-this")
  record Unwanted(String member) {}

  static ConfigurableApplicationContext start(Sandbox sandbox, String... settings) {
    var arguments = new ArrayList<>(List.of(settings));
    sandbox
        .connectionSettings(DATABASE)
        .forEach((name, value) -> arguments.add(name + "=" + value));
    arguments.addAll(
        List.of(
            "spring.application.name=loyalty-service",
            "spring.flyway.locations=classpath:loyalty",
            "server.address=127.0.0.1",
            "server.port=0",
            "retry.delays=300ms,900ms",
            "warren.api-key=" + UUID.randomUUID(),
            "warren.admin-key=" + UUID.randomUUID()));
    var context =
        new SpringApplicationBuilder(LoyaltyService.class)
            .run(arguments.stream().map("--"::concat).toArray(String[]::new));
    sandbox.queues().awaitConsumer(AWARDS);
    return context;
  }

  @Bean
  Subscription awards() {
    return new Subscription("loyalty-service", "award", AwardPoints.class);
  }

  @Bean
  Subscription audits() {
    return new Subscription("loyalty-service", "audit", PointsAwarded.class);
  }

  @Bean
  Subscription cheers() {
    return new Subscription("loyalty-service", "cheer", PointsAwarded.class);
  }

  /** Writes its rows, then does whatever a test has set. */
  abstract static class Writing<T> implements Handler<T> {
    volatile Consumer<Envelope<T>> afterWriting = _ -> {};
    private final JdbcClient jdbc;

    Writing(JdbcClient jdbc) {
      this.jdbc = jdbc;
    }

    abstract String write(Envelope<T> envelope);

    @Override
    public void handle(List<Envelope<T>> batch) {
      jdbc.sql("insert into effect select unnest(?::text[])")
          .param(Columns.of(batch, this::write))
          .update();
      batch.forEach(afterWriting);
    }
  }

  static class Award extends Writing<AwardPoints> {
    private final Outbox outbox;

    Award(JdbcClient jdbc, Outbox outbox) {
      super(jdbc);
      this.outbox = outbox;
    }

    @Override
    String write(Envelope<AwardPoints> envelope) {
      outbox.publish(new PointsAwarded(envelope.data().member()), envelope.correlation());
      return "award " + envelope.data().member();
    }
  }

  @FromQueue("audit")
  static class Audit extends Writing<PointsAwarded> {
    Audit(JdbcClient jdbc) {
      super(jdbc);
    }

    @Override
    String write(Envelope<PointsAwarded> envelope) {
      return "audit " + envelope.data().member();
    }
  }

  @FromQueue("cheer")
  static class Cheer extends Writing<PointsAwarded> {
    Cheer(JdbcClient jdbc) {
      super(jdbc);
    }

    @Override
    String write(Envelope<PointsAwarded> envelope) {
      return "cheer " + envelope.data().member();
    }
  }
}
