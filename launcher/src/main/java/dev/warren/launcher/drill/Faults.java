package dev.warren.launcher.drill;

import dev.warren.launcher.Child;
import dev.warren.launcher.RabbitNode;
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

/** Everything that the drill does to Warren. A fault returns once its cause is gone again. */
final class Faults {
  private static final String MAIL_QUEUE = "notification-service.order-confirmed";

  private final Stage stage;
  private final Random random;
  private final List<Fault> deck = new ArrayList<>();
  private final List<Child> lost = new ArrayList<>();
  private int mailerCrashes;
  private int unreadable;

  Faults(Stage stage, long seed) {
    this.stage = stage;
    this.random = new Random(seed);
  }

  /** Every kind comes once before any comes again. */
  Fault draw() {
    if (deck.isEmpty()) {
      deck.addAll(all());
      Collections.shuffle(deck, random);
    }
    return deck.remove(deck.size() - 1);
  }

  void bringBackLostNodes() {
    lost.forEach(node -> node.start().awaitReady());
    lost.clear();
  }

  int mailerCrashes() {
    return mailerCrashes;
  }

  int unreadable() {
    return unreadable;
  }

  private List<Fault> all() {
    var faults = new ArrayList<Fault>();
    for (Service service : Service.values()) {
      faults.add(new Fault("kill -9 " + service.module(), () -> kill(service)));
    }
    faults.add(new Fault("kill -9 PostgreSQL", () -> crash(stage.servers.postgres())));
    faults.add(
        stage.servers.nodes().size() > 1
            ? new Fault("kill -9 the queue leader's node", this::loseLeader)
            : new Fault("kill -9 RabbitMQ", () -> crash(stage.servers.broker())));
    for (Service service : List.of(Service.ORDER, Service.NOTIFICATION)) {
      faults.add(
          new Fault(
              "SIGTERM " + service.module() + ", in turn",
              () ->
                  stage
                      .instancesOf(service)
                      .forEach(
                          instance -> {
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
    faults.add(new Fault("broker memory alarm", this::alarm));
    faults.add(
        new Fault(
            "delete an empty queue",
            () ->
                stage
                    .management()
                    .delete("/api/queues/%2F/notification-service.order-shipped")
                    .expect(204)));
    for (MailSink.Mood mood : EnumSet.complementOf(EnumSet.of(MailSink.Mood.SOUND))) {
      faults.add(
          new Fault(
              "mail server " + mood.name().toLowerCase(Locale.ROOT).replace('_', ' '),
              () -> {
                stage.mailServer.behave(mood);
                last(2, 5);
                stage.mailServer.behave(MailSink.Mood.SOUND);
              }));
    }
    faults.add(new Fault("messages delivered twice", this::repeatMessages));
    faults.add(new Fault("unreadable messages", this::garble));
    return faults;
  }

  private void kill(Service service) {
    List<Stage.Instance> instances = stage.instancesOf(service);
    mailerCrashes += service == Service.NOTIFICATION ? 1 : 0;
    crash(instances.get(random.nextInt(instances.size())).process());
  }

  private static void crash(Child process) {
    process.kill();
    process.start().awaitReady();
  }

  /** The node stays away until work has resumed without it. */
  private void loseLeader() {
    Child node = leader().process();
    node.kill();
    lost.add(node);
  }

  private RabbitNode leader() {
    String name =
        stage
            .management()
            .get("/api/queues/%2F/" + MAIL_QUEUE)
            .expect(200)
            .json()
            .path("leader")
            .asString("");
    return stage.servers.nodes().stream()
        .filter(node -> node.place().nodeName().equals(name))
        .findAny()
        .orElse(stage.servers.nodes().get(0));
  }

  private void hang(List<Proxy> proxies) {
    proxies.forEach(proxy -> proxy.freeze(true));
    last(4, 16);
    proxies.forEach(proxy -> proxy.freeze(false));
  }

  private void alarm() {
    RabbitNode node = stage.servers.nodes().get(0);
    node.control("set_vm_memory_high_watermark", "0.00001");
    last(2, 12);
    node.control("set_vm_memory_high_watermark", "0.6");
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

  private void last(int fromSeconds, int toSeconds) {
    Waiting.pause(Duration.ofMillis(random.nextInt(fromSeconds * 1000, toSeconds * 1000)));
  }

  record Fault(String name, Runnable action) {}
}
