package dev.warren.launcher.drill;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.warren.launcher.Child;
import dev.warren.launcher.Http;
import dev.warren.launcher.LaunchException;
import dev.warren.launcher.NativeServers;
import dev.warren.launcher.Port;
import dev.warren.launcher.Ports;
import dev.warren.launcher.RabbitNode;
import dev.warren.launcher.Secrets;
import dev.warren.launcher.Service;
import dev.warren.launcher.ServiceJars;
import dev.warren.launcher.Settings;
import dev.warren.launcher.Waiting;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;

/** Warren on throwaway data, with a proxy before each server and the drill at its far ends. */
final class Stage implements AutoCloseable {
  static final int SMTP_CONNECTIONS = 10;

  final Arrivals arrivals = new Arrivals();
  final MailSink mailServer = new MailSink(arrivals);
  final NativeServers servers;
  final Proxy databaseProxy;
  final List<Proxy> brokerProxies = new ArrayList<>();

  private final List<Instance> instances = new ArrayList<>();
  private final HttpServer shop =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), Ports.free()), 200);

  Stage(Path project, Path data, boolean cluster) throws IOException {
    Ports ports = Ports.allFree();
    servers = new NativeServers(project, data, new Settings(Map.of()), ports, cluster ? 3 : 1);
    databaseProxy = new Proxy(ports.get(Port.POSTGRES));
    for (RabbitNode node : servers.nodes()) {
      brokerProxies.add(new Proxy(node.place().port()));
    }
    var seen = new HashMap<>(ports.numbers());
    seen.put(Port.POSTGRES, databaseProxy.port());
    seen.put(Port.MAILPIT_SMTP, mailServer.port());
    var jars =
        new ServiceJars(
            project, "target/quick", servers.configuration(), new Ports(ports.host(), seen));
    String unlimited = "1000000/1m";
    var settings =
        Map.of(
            "SPRING_RABBITMQ_ADDRESSES",
            brokerProxies.stream()
                .map(proxy -> Ports.LOOPBACK + ":" + proxy.port())
                .collect(Collectors.joining(",")),
            "WEBHOOK_ALLOWED_HOSTS",
            Ports.LOOPBACK + ":" + shop.getAddress().getPort(),
            "RESET_REQUESTS_PER_CLIENT",
            unlimited,
            "RESET_MAILS_PER_ADDRESS",
            unlimited,
            "RESET_MAILS_IN_ALL",
            unlimited,
            // Services that are killed all the time never get to use what the slower compiler
            // makes.
            "JAVA_TOOL_OPTIONS",
            "-XX:TieredStopAtLevel=1");
    for (int number = 1; number <= (cluster ? 2 : 1); number++) {
      Path logs = Files.createDirectories(servers.logs().resolve(String.valueOf(number)));
      for (Service service : Service.values()) {
        int port = Ports.free();
        instances.add(
            new Instance(
                service,
                jars.instance(service, port, settings, logs),
                local(port).withKey(servers.configuration().secrets().adminKey())));
      }
    }
  }

  void start() {
    shop.createContext(
        "/",
        exchange -> {
          try (exchange) {
            arrivals.webhook(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(204, -1);
          }
        });
    shop.start();
    servers.start();
    // A queue gets its replicas on the nodes that have joined when it is declared.
    if (!Waiting.until(
        Duration.ofMinutes(1),
        () -> management().get("/api/nodes").json().size() == servers.nodes().size())) {
      throw new LaunchException("The RabbitMQ nodes did not form a cluster");
    }
    instances.forEach(instance -> instance.process().start());
    instances.forEach(instance -> instance.process().awaitReady());
  }

  String webhookUrl() {
    return "http://" + Ports.LOOPBACK + ":" + shop.getAddress().getPort() + "/";
  }

  List<Instance> instancesOf(Service service) {
    return instances.stream().filter(each -> each.service() == service).toList();
  }

  /** Any instance, as a load balancer would choose one. */
  Http api(Service service) {
    List<Instance> all = instancesOf(service);
    return all.get(ThreadLocalRandom.current().nextInt(all.size())).api();
  }

  Http management() {
    Secrets secrets = servers.configuration().secrets();
    return local(servers.nodes().get(0).place().managementPort())
        .with(
            "Authorization",
            "Basic "
                + Base64.getEncoder()
                    .encodeToString(
                        (secrets.brokerUsername() + ":" + secrets.brokerPassword())
                            .getBytes(UTF_8)));
  }

  @Override
  public void close() throws IOException {
    instances.forEach(instance -> instance.process().kill());
    servers.close();
    shop.stop(0);
    mailServer.close();
    databaseProxy.close();
    for (Proxy proxy : brokerProxies) {
      proxy.close();
    }
  }

  private static Http local(int port) {
    return new Http(URI.create("http://" + Ports.LOOPBACK + ":" + port));
  }

  record Instance(Service service, Child process, Http api) {}
}
