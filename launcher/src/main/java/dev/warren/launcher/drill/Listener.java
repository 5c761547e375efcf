package dev.warren.launcher.drill;

import dev.warren.launcher.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Accepts connections on loopback, each on a thread of its own. */
final class Listener implements AutoCloseable {
  private final ServerSocket server =
      new ServerSocket(Ports.free(), 200, InetAddress.getLoopbackAddress());
  private final Set<Socket> open = ConcurrentHashMap.newKeySet();

  Listener(Conversation conversation) throws IOException {
    inBackground(
        () -> {
          while (!server.isClosed()) {
            Socket socket = server.accept();
            open.add(socket);
            inBackground(
                () -> {
                  try (socket) {
                    socket.setTcpNoDelay(true);
                    conversation.hold(socket);
                  } finally {
                    open.remove(socket);
                  }
                });
          }
        });
  }

  int port() {
    return server.getLocalPort();
  }

  void cutConnections() {
    for (Socket socket : open) {
      try {
        socket.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @Override
  public void close() throws IOException {
    server.close();
    cutConnections();
  }

  static void inBackground(Work work) {
    var thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException expected) {
                // Connections end under these threads all the time: that is the drill.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }

  interface Conversation {
    void hold(Socket socket) throws IOException;
  }

  interface Work {
    void run() throws IOException;
  }
}
