package dev.warren.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class PacketsTest {
  @Test
  void whatIsWrittenTogetherLeavesAtTheEndAndInOrderWithOtherThreads() throws IOException {
    try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Packets().createSocket()) {
      client.connect(server.getLocalSocketAddress());
      try (Socket accepted = server.accept()) {
        accepted.setSoTimeout(10_000);
        InputStream in = accepted.getInputStream();

        Packets.together(() -> {
          write(client, "a");
          assertThat(in.available()).isZero();
          CompletableFuture.runAsync(() -> write(client, "b")).join();
          assertThat(in.readNBytes(2)).asString(UTF_8).isEqualTo("ab");
          write(client, "c");
        });
        assertThat(in.readNBytes(1)).asString(UTF_8).isEqualTo("c");

        Packets.withNextWrite(() -> write(client, "d"));
        assertThat(in.available()).isZero();
        write(client, "e");
        assertThat(in.readNBytes(2)).asString(UTF_8).isEqualTo("de");
      }
    }
  }

  private static void write(Socket socket, String text) {
    try {
      socket.getOutputStream().write(text.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
