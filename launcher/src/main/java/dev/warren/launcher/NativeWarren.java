package dev.warren.launcher;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** All of Warren as native processes, on one data folder. */
final class NativeWarren implements AutoCloseable {
  private static final Duration WATCH_INTERVAL = Duration.ofSeconds(3);

  private final Ports ports;
  private final FileChannel dataLock;
  private final NativeServers servers;
  private final List<Child> services = new ArrayList<>();
  private final CountDownLatch closed = new CountDownLatch(1);

  NativeWarren(Path project, Path data, Settings settings, boolean withGateway) throws IOException {
    Files.createDirectories(data);
    dataLock =
        FileChannel.open(data.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (dataLock.tryLock() == null) {
      throw new LaunchException("Warren is already running on " + data);
    }
    ports = Ports.of(settings);
    ports.requireFree(unusedPorts(settings, withGateway));
    servers = new NativeServers(project, data, settings, ports, 1);
    Files.writeString(data.resolve(Welcome.KEYS_FILE), secrets().asShellLines());
    var jars = new ServiceJars(project, "target/quick", servers.configuration(), ports);
    for (Service each : Service.values()) {
      services.add(
          jars.instance(each, ports.get(each.port()), withPeers(settings), servers.logs()));
    }
    if (withGateway) {
      services.add(
          jars.gateway(ports, data.resolve("activemq"), settings.values(), servers.logs()));
    }
  }

  Ports ports() {
    return ports;
  }

  Secrets secrets() {
    return servers.configuration().secrets();
  }

  void start() {
    System.out.println("Starting RabbitMQ, PostgreSQL and Mailpit");
    servers.start();
    System.out.println("Starting the services");
    services.forEach(this::startUnlessClosed);
    services.forEach(Child::awaitReady);
  }

  /** Starts again whatever ends, as Compose would, until Warren is closed. */
  void keepRunning() throws InterruptedException {
    while (!closed.await(WATCH_INTERVAL.toMillis(), TimeUnit.MILLISECONDS)) {
      Stream.concat(servers.all().stream(), services.stream())
          .filter(child -> !child.isAlive())
          .forEach(child -> {
            if (startUnlessClosed(child)) {
              System.out.println(child.name() + " had ended and was started again");
            }
          });
    }
  }

  /** The services go first, so that they can finish their work. */
  @Override
  public synchronized void close() {
    closed.countDown();
    services.forEach(Child::askToStop);
    services.forEach(Child::close);
    servers.close();
    try {
      dataLock.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A shop's own ActiveMQ may well have the embedded one's port. */
  private static Set<Port> unusedPorts(Settings settings, boolean withGateway) {
    if (!withGateway) {
      return Set.of(Port.GATEWAY, Port.JMS);
    }
    return settings.get("JMS_BROKER_URL").isPresent() ? Set.of(Port.JMS) : Set.of();
  }

  private Map<String, String> withPeers(Settings settings) {
    var all = new HashMap<>(settings.values());
    all.putAll(ports.peerSettings());
    return all;
  }

  private synchronized boolean startUnlessClosed(Child child) {
    boolean open = closed.getCount() > 0;
    if (open) {
      child.start();
    }
    return open;
  }
}
