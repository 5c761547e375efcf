package dev.warren.launcher.drill;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.warren.launcher.Certificate;
import dev.warren.launcher.Child;
import dev.warren.launcher.Http;
import dev.warren.launcher.LaunchException;
import dev.warren.launcher.Port;
import dev.warren.launcher.Ports;
import dev.warren.launcher.Secrets;
import dev.warren.launcher.Service;
import dev.warren.launcher.ServiceJars;
import dev.warren.launcher.Waiting;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;

/** The services, with a proxy before each server and the drill at its far ends. */
final class Stage implements AutoCloseable {
  /** The defaults for order mail and for reset links. */
  static final int SMTP_CONNECTIONS = 16 + 2;

  final Arrivals arrivals = new Arrivals();
  final MailSink mailServer;

  final Proxy databaseProxy;
  final List<Proxy> brokerProxies = new ArrayList<>();

  final List<Instance> instances = new ArrayList<>();

  private final Http management;
  private final HttpServer shop =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), Ports.free()), 200);

  /** Each service gets two instances if there are several broker ports. */
  Stage(ServiceJars direct, List<Integer> brokerPorts, Path allLogs) throws IOException {
    var certificate = new Certificate(Files.createDirectories(allLogs));
    mailServer = new MailSink(arrivals, certificate);
    Ports ports = direct.servers();
    Secrets secrets = direct.configuration().secrets();
    management =
        new Http(ports.url(Port.RABBITMQ_MANAGEMENT))
            .withLogin(secrets.brokerUsername(), secrets.brokerPassword());
    databaseProxy = new Proxy(ports.host(), ports.get(Port.POSTGRES));
    for (int port : brokerPorts) {
      brokerProxies.add(new Proxy(ports.host(), port));
    }
    var seen = new HashMap<>(ports.numbers());
    seen.put(Port.POSTGRES, databaseProxy.port());
    seen.put(Port.MAILPIT_SMTP, mailServer.port());
    var jars =
        new ServiceJars(
            direct.project(),
            direct.buildFolder(),
            direct.configuration(),
            new Ports(Ports.LOOPBACK, seen));
    String unlimited = "1000000/1m";
    var settings =
        new HashMap<>(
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
                "_JAVA_OPTIONS",
                "-XX:TieredStopAtLevel=1 -Xmx256m"));
    settings.putAll(
        Map.of(
            "SMTP_HOST",
            "localhost",
            "SMTP_TLS",
            "implicit",
            "SMTP_CA_CERTIFICATE",
            "file:" + certificate.pem(),
            "SMTP_USERNAME",
            "drill",
            "SMTP_PASSWORD",
            "unchecked"));
    for (int number = 1; number <= Math.min(brokerPorts.size(), 2); number++) {
      Path logs = Files.createDirectories(allLogs.resolve(String.valueOf(number)));
      for (Service service : Service.values()) {
        int port = Ports.free();
        instances.add(
            new Instance(
                service.module() + " " + number,
                service,
                jars.instance(service, port, settings, logs),
                local(port).withKey(secrets.adminKey())));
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

    // A queue gets its replicas on the nodes that have joined when it is declared.
    if (!Waiting.until(
        Duration.ofMinutes(1),
        () -> management().get("/api/nodes").json().size() == brokerProxies.size())) {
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
    return management;
  }

  @Override
  public void close() throws IOException {
    instances.forEach(instance -> instance.process().kill());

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

  record Instance(String name, Service service, Child process, Http api) {}
}
