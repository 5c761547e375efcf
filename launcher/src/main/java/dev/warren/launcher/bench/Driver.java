package dev.warren.launcher.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.warren.launcher.LaunchException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;

/** Posts one round of orders, each under a random key, from one thread. */
final class Driver implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final String LENGTH = "\r\nContent-Length: ";

  private final Selector selector = Selector.open();
  private final ByteBuffer buffer = ByteBuffer.allocate(64 << 10);
  private final Deque<SelectionKey> idle = new ArrayDeque<>();
  private final InetSocketAddress address;
  private final String head;
  private final IntFunction<String> bodies;
  private int underWay;
  private int accepted;
  private int refused;

  /** The bodies are asked for by their place in the round. */
  Driver(Contender target, IntFunction<String> bodies) throws IOException {
    this.address = new InetSocketAddress(InetAddress.getLoopbackAddress(), target.port());
    this.head =
        "POST /api/v1/orders HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nAuthorization: Bearer "
            + target.key()
            + "\r\nIdempotency-Key: ";
    this.bodies = bodies;
  }

  /** Returns when every request has its answer. */
  Answers drive(Traffic traffic, long start) throws IOException {
    long end = start + traffic.time().toNanos();
    int sent = 0;
    for (long now = start;
        underWay > 0 || (now - end < 0 && sent < traffic.orders());
        now = System.nanoTime()) {
      while (now - end < 0
          && sent < traffic.orders()
          && underWay < traffic.connections()
          && now - start >= traffic.nanosUntil(sent)) {
        send(bodies.apply(sent++));
      }
      selector.select(this::receive, traffic.isOpenLoop() ? 1 : 1000);
      if (now - end > PATIENCE.toNanos()) {
        throw new LaunchException(underWay + " requests got no answer");
      }
    }
    return new Answers(accepted, refused);
  }

  @Override
  public void close() throws IOException {
    for (SelectionKey key : selector.keys()) {
      key.channel().close();
    }
    selector.close();
  }

  private void send(String body) throws IOException {
    SelectionKey key = idle.isEmpty() ? connect() : idle.pop();
    var random = ThreadLocalRandom.current();
    byte[] content = body.getBytes(UTF_8);
    byte[] headers =
        (head
                + new UUID(random.nextLong(), random.nextLong())
                + LENGTH
                + content.length
                + "\r\n\r\n")
            .getBytes(UTF_8);
    ByteBuffer request =
        ByteBuffer.allocate(headers.length + content.length).put(headers).put(content).flip();
    while (request.hasRemaining()) {
      ((SocketChannel) key.channel()).write(request);
    }
    underWay++;
  }

  private SelectionKey connect() throws IOException {
    return SocketChannel.open(address)
        .setOption(StandardSocketOptions.TCP_NODELAY, true)
        .configureBlocking(false)
        .register(selector, SelectionKey.OP_READ, "");
  }

  private void receive(SelectionKey key) {
    try {

      int count = ((SocketChannel) key.channel()).read(buffer.clear());
      if (count < 0) {
        if (!idle.remove(key)) {
          throw new LaunchException("A connection was closed before its answer");
        }
        key.channel().close();
        return;
      }
      String answer = key.attachment() + new String(buffer.array(), 0, count, ISO_8859_1);
      key.attach(answer);
      int bodyStart = answer.indexOf("\r\n\r\n") + 4;
      String headers = answer.substring(0, bodyStart < 4 ? 0 : bodyStart);
      if (!headers.isEmpty() && isWhole(answer, headers)) {
        count(answer, headers);
        key.attach("");
        if (headers.contains("\r\nConnection: close")) {
          key.channel().close();
        } else {
          idle.push(key);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean isWhole(String answer, String headers) {
    int length = headers.indexOf(LENGTH);
    return length < 0
        ? answer.endsWith("\r\n0\r\n\r\n")
        : answer.length() - headers.length()
            >= Integer.parseInt(
                headers, length + LENGTH.length(), headers.indexOf('\r', length + 1), 10);
  }

  private void count(String answer, String headers) {
    underWay--;
    if (headers.startsWith("HTTP/1.1 202")) {
      accepted++;
    } else if ((headers.startsWith("HTTP/1.1 429") || headers.startsWith("HTTP/1.1 503"))
        && headers.contains("\r\nRetry-After: ")) {
      refused++;
    } else {
      throw new LaunchException("An order got this answer:\n" + answer);
    }
  }

  /** A refusal is 429 or 503 with {@code Retry-After}. Any other answer ends the benchmark. */
  record Answers(int accepted, int refused) {}
}
