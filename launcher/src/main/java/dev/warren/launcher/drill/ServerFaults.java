package dev.warren.launcher.drill;

import dev.warren.launcher.Child;
import dev.warren.launcher.LaunchException;
import dev.warren.launcher.NativeServers;
import dev.warren.launcher.Waiting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The faults that need broker and database as processes of the drill's own, and the long ones. */
final class ServerFaults {
  private final NativeServers servers;
  private final Stage stage;
  private final List<Child> lost = new ArrayList<>();

  ServerFaults(NativeServers servers, Stage stage) {
    this.servers = servers;
    this.stage = stage;
  }

  List<Fault> all() {
    return List.of(
        new Fault("kill -9 PostgreSQL", () -> crash(servers.postgres(), Duration.ZERO)),
        new Fault(
            "PostgreSQL is away for 30 s", () -> crash(servers.postgres(), Duration.ofSeconds(30))),
        servers.nodes().size() > 1
            ? new Fault("kill -9 the queue leader's node", this::loseLeader)
                .then(new Fault("that node returns", this::bringBackLeader))
            : new Fault("kill -9 RabbitMQ", () -> crash(servers.broker(), Duration.ZERO)),
        new Fault(
            "the broker is silent for a minute",
            () -> Proxy.freeze(stage.brokerProxies, Duration.ofMinutes(1))),
        new Fault("broker memory alarm", this::alarm));
  }

  private static void crash(Child process, Duration away) {
    process.kill();
    Waiting.pause(away);
    process.start().awaitReady();
  }

  private void loseLeader() {
    String name =
        stage
            .management()
            .get("/api/queues/%2F/" + Faults.MAIL_QUEUE)
            .expect(200)
            .json()
            .path("leader")
            .asString("");
    Child leader =
        servers.nodes().stream()
            .filter(node -> node.place().nodeName().equals(name))
            .findAny()
            .orElseThrow(() -> new LaunchException(Faults.MAIL_QUEUE + " has no leader"))
            .process();
    leader.kill();
    lost.add(leader);
  }

  private void bringBackLeader() {
    lost.remove(0).start().awaitReady();
  }

  private void alarm() {
    servers.nodes().forEach(node -> node.control("set_vm_memory_high_watermark", "0.00001"));
    Waiting.pause(Duration.ofSeconds(12));
    servers.nodes().forEach(node -> node.control("set_vm_memory_high_watermark", "0.6"));
  }
}
