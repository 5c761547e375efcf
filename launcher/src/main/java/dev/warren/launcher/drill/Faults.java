package dev.warren.launcher.drill;

import dev.warren.launcher.Child;
import dev.warren.launcher.Service;
import dev.warren.launcher.Waiting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A shuffled deck: the faults of services, connections, mail server and messages, and any others.
 */
final class Faults {
  static final String MAIL_QUEUE = "notification-service.order-confirmed";

  private static final String IDLE_QUEUE = "/api/queues/%2F/notification-service.order-shipped";

  private final Stage stage;
  private final Random random;
  private final List<Fault> deck = new ArrayList<>();
  private final List<Fault> others;
  private final List<Long> mailerCrashes = new ArrayList<>();
  private int unreadable;

  Faults(Stage stage, long seed, List<Fault> others) {
    this.others = others;
    this.stage = stage;
    this.random = new Random(seed);
  }

  /** Every kind comes once before any comes again. */
  Fault draw() {
    if (deck.isEmpty()) {
      deck.addAll(all());
      Collections.shuffle(deck, random);
    }
    return deck.removeLast();
  }

  /** When each was over, by {@link System#nanoTime}. */
  List<Long> mailerCrashes() {
    return mailerCrashes;
  }

  int unreadable() {
    return unreadable;
  }

  private List<Fault> all() {
    var faults = new ArrayList<>(others);
    for (Service service : Service.values()) {
      faults.add(new Fault("kill -9 " + service.module(), () -> kill(service)));

      faults.add(
          new Fault(
              "SIGTERM " + service.module() + ", in turn",
              () ->
                  stage
                      .instancesOf(service)
                      .forEach(instance -> {
                        instance.process().close();
                        instance.process().start().awaitReady();
                      })));
    }
    faults.add(new Fault("cut the database's connections", stage.databaseProxy::cut));
    faults.add(
        new Fault("cut the broker's connections", () -> stage.brokerProxies.forEach(Proxy::cut)));
    faults.add(
        new Fault("the database's connections hang", () -> hang(List.of(stage.databaseProxy))));
    faults.add(new Fault("the broker's connections hang", () -> hang(stage.brokerProxies)));

    faults.add(
        new Fault("delete an empty queue", () -> stage.management().delete(IDLE_QUEUE).expect(204))
            .until(() ->
                stage.management().get(IDLE_QUEUE + "/bindings").text().contains("warren.events")
                    && stage.management().get(IDLE_QUEUE).json().path("consumers").asInt(0) > 0));
    for (MailSink.Mood mood : EnumSet.complementOf(EnumSet.of(MailSink.Mood.SOUND))) {
      faults.add(
          new Fault(
              "mail server " + mood.name().toLowerCase(Locale.ROOT).replace('_', ' '),
              () -> {
                stage.mailServer.behave(mood);
                Waiting.pause(between(2, 5));
                stage.mailServer.behave(MailSink.Mood.SOUND);
              }));
    }
    faults.add(new Fault("messages delivered twice", this::repeatMessages));
    faults.add(new Fault("unreadable messages", this::garble));
    return faults;
  }

  private void kill(Service service) {
    List<Stage.Instance> instances = stage.instancesOf(service);

    Child process = instances.get(random.nextInt(instances.size())).process();
    if (service == Service.NOTIFICATION) {
      // A crash shows little unless it has mail in hand, and a fast server leaves it none.
      stage.mailServer.behave(MailSink.Mood.SLOW);
      Waiting.pause(Duration.ofSeconds(1));
      process.kill();
      mailerCrashes.add(System.nanoTime());
      stage.mailServer.behave(MailSink.Mood.SOUND);
    } else {
      process.kill();
    }
    process.start().awaitReady();
  }

  private void hang(List<Proxy> proxies) {
    Proxy.freeze(proxies, between(4, 16));
  }

  private void repeatMessages() {
    for (String event : stage.arrivals.lastEvents()) {
      JsonNode read = JsonMapper.shared().readTree(event);
      publish("warren.events", read.path("type").asString(), event);
      publish(
          "warren.commands",
          "order.process",
          "{\"id\": \"%s\", \"type\": \"order.process\", \"data\": {\"orderId\": %s}}"
              .formatted(UUID.randomUUID(), read.at("/data/orderId")));
    }
  }

  private void garble() {
    for (String queue : List.of("order-service.process", MAIL_QUEUE, "password-service.forgot")) {
      for (String body : List.of("", "{\"type\": ", "\0")) {
        publish("amq.default", queue, body);
        unreadable++;
      }
    }
  }

  private void publish(String exchange, String key, String body) {
    stage
        .management()
        .post(
            "/api/exchanges/%2F/" + exchange + "/publish",
            JsonMapper.shared()
                .writeValueAsString(
                    Map.of(
                        "routing_key",
                        key,
                        "payload",
                        body,
                        "payload_encoding",
                        "string",
                        "properties",
                        Map.of("delivery_mode", 2))))
        .expect(200);
  }

  private Duration between(int fromSeconds, int toSeconds) {
    return Duration.ofMillis(random.nextInt(fromSeconds * 1000, toSeconds * 1000));
  }
}
