package dev.warren.launcher;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Accepts connections on loopback, each on a thread of its own. */
public final class Listener implements AutoCloseable {
  private final ServerSocket server;
  private final Set<Socket> open = ConcurrentHashMap.newKeySet();

  public Listener(int port, Conversation conversation) throws IOException {
    server = new ServerSocket(port, 200, InetAddress.getLoopbackAddress());
    inBackground(() -> {
      while (!server.isClosed()) {
        Socket socket = server.accept();
        open.add(socket);
        inBackground(() -> {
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

  public int port() {
    return server.getLocalPort();
  }

  public boolean isClosed() {
    return server.isClosed();
  }

  public void cutConnections() {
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

  public static void inBackground(Work work) {
    Thread.ofPlatform()
        .daemon()
        .start(() -> {
          try {
            work.run();
          } catch (IOException _) {
            // Connections end under these threads all the time.
          }
        });
  }

  /** What is said on one connection. */
  public interface Conversation {
    void hold(Socket socket) throws IOException;
  }

  /** Work on a socket, which ends when that does. */
  public interface Work {
    void run() throws IOException;
  }
}
