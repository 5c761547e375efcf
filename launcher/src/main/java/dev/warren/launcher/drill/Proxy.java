package dev.warren.launcher.drill;

import dev.warren.launcher.Listener;
import dev.warren.launcher.Ports;
import dev.warren.launcher.Waiting;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;

/** Stands between the services and one server, and can cut their connections or let them hang. */
final class Proxy implements AutoCloseable {
  private final InetSocketAddress target;
  private final Listener listener;
  private volatile boolean frozen;

  Proxy(String host, int port) throws IOException {
    this.target = new InetSocketAddress(host, port);
    this.listener = new Listener(Ports.free(), this::relay);
  }

  int port() {
    return listener.port();
  }

  void cut() {
    listener.cutConnections();
  }

  /** For that long nothing passes, not even a close, as in a split network. */
  static void freeze(List<Proxy> proxies, Duration time) {
    proxies.forEach(proxy -> proxy.frozen = true);
    Waiting.pause(time);
    proxies.forEach(proxy -> proxy.frozen = false);
  }

  @Override
  public void close() throws IOException {
    frozen = false;
    listener.close();
  }

  private void relay(Socket client) throws IOException {
    try (var server = new Socket(target.getAddress(), target.getPort())) {
      server.setTcpNoDelay(true);
      Listener.inBackground(() -> {
        try (client) {
          copy(server, client);
        }
      });
      copy(client, server);
    }
  }

  private void copy(Socket from, Socket to) throws IOException {
    var buffer = new byte[32 << 10];
    for (int count = 0; count >= 0; ) {
      to.getOutputStream().write(buffer, 0, count);
      count = from.getInputStream().read(buffer);
      Waiting.until(Duration.ofMinutes(2), () -> !frozen);
    }
  }
}
