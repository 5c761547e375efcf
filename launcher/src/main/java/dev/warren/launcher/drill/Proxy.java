package dev.warren.launcher.drill;

import dev.warren.launcher.Waiting;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;

/** Stands between the services and one server, and can cut their connections or let them hang. */
final class Proxy implements AutoCloseable {
  private final int target;
  private final Listener listener;
  private volatile boolean frozen;

  Proxy(int target) throws IOException {
    this.target = target;
    this.listener = new Listener(this::relay);
  }

  int port() {
    return listener.port();
  }

  void cut() {
    listener.cutConnections();
  }

  /** While it is frozen nothing passes, not even a close, as in a split network. */
  void freeze(boolean on) {
    frozen = on;
  }

  @Override
  public void close() throws IOException {
    frozen = false;
    listener.close();
  }

  private void relay(Socket client) throws IOException {
    try (var server = new Socket(InetAddress.getLoopbackAddress(), target)) {
      server.setTcpNoDelay(true);
      Listener.inBackground(
          () -> {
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
