package dev.warren.launcher.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.warren.launcher.Listener;
import dev.warren.launcher.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A mail server that only counts. It has one thread, to leave the processors to the contenders. */
final class Sink {
  private static final String EXTENSIONS =
      "250-sink\r\n250-PIPELINING\r\n250-8BITMIME\r\n250 SMTPUTF8\r\n";
  private static final Pattern NUMBERED = Pattern.compile("RCPT TO:<\\w+\\.(\\d{1,9})@");
  private static final String END_OF_MAIL = "\r\n.\r\n";

  private final Selector selector = Selector.open();
  private final ByteBuffer buffer = ByteBuffer.allocate(64 << 10);
  private final Queue<Reply> replies = new ArrayDeque<>();
  private final AtomicLong taken = new AtomicLong();
  private final int port = Ports.free();
  private volatile long lastTaken;
  private volatile Duration distance = Duration.ZERO;
  private volatile boolean away;
  private volatile @Nullable IntConsumer watcher;

  Sink() throws IOException {
    var server =
        ServerSocketChannel.open()
            .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 256);
    server.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
    Listener.inBackground(this::serve);
  }

  int port() {
    return port;
  }

  long taken() {
    return taken.get();
  }

  /** By {@link System#nanoTime}. */
  long lastTaken() {
    return lastTaken;
  }

  /** Sets the time of a round trip. */
  void moveTo(Duration roundTrip) {
    distance = roundTrip;
  }

  void setAway(boolean hangsUp) {
    away = hangsUp;
  }

  /** The watcher is told the number of each order whose mail is taken. */
  void watch(@Nullable IntConsumer next) {
    watcher = next;
  }

  private void serve() throws IOException {
    while (selector.isOpen()) {
      selector.select(
          this::attend,
          replies.isEmpty()
              ? 0
              : Math.max(
                  1, TimeUnit.NANOSECONDS.toMillis(replies.element().due() - System.nanoTime())));
      while (!replies.isEmpty() && replies.element().due() - System.nanoTime() <= 0) {
        Reply reply = replies.remove();
        try {
          reply.client().write(ByteBuffer.wrap(reply.text().getBytes(ISO_8859_1)));
        } catch (IOException _) {
          reply.client().close();
        }
      }
    }
  }

  private void attend(SelectionKey key) {
    try {
      if (key.channel() instanceof ServerSocketChannel server) {
        SocketChannel client = server.accept().setOption(StandardSocketOptions.TCP_NODELAY, true);
        client
            .configureBlocking(false)
            .register(selector, SelectionKey.OP_READ, new Session(client));
        say(client, "220 sink\r\n");
      } else {
        ((Session) key.attachment()).listen();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void say(SocketChannel client, String text) {
    if (!text.isEmpty()) {
      replies.add(new Reply(System.nanoTime() + distance.toNanos(), client, text));
    }
  }

  private record Reply(long due, SocketChannel client, String text) {}

  private final class Session {
    private final SocketChannel client;
    private String unread = "";
    private String recipient = "";
    private boolean inMail;

    Session(SocketChannel client) {
      this.client = client;
    }

    void listen() throws IOException {
      int count;
      try {
        count = client.read(buffer.clear());
      } catch (IOException _) {
        count = -1;
      }
      if (count < 0 || away) {
        client.close();
        return;
      }
      unread += new String(buffer.array(), 0, count, ISO_8859_1);
      var answers = new StringBuilder();
      for (int end; (end = inMail ? endOfMail() : unread.indexOf("\r\n")) >= 0; ) {
        String line = inMail ? "" : unread.substring(0, end);
        unread = unread.substring(end + (inMail ? END_OF_MAIL.length() : 2));
        answers.append(inMail ? takeMail() : answer(line));
      }
      if (inMail) {
        unread = unread.substring(Math.max(0, unread.length() - END_OF_MAIL.length()));
      }
      say(client, answers.toString());
    }

    /** A search that began with the line break would stop at every line. */
    private int endOfMail() {
      for (int dot = unread.indexOf('.'); dot >= 0; dot = unread.indexOf('.', dot + 1)) {
        if (unread.startsWith(END_OF_MAIL, dot - 2)) {
          return dot - 2;
        }
      }
      return -1;
    }

    private String answer(String command) {
      recipient = command.startsWith("RCPT") ? command : recipient;
      inMail = command.equals("DATA");
      return inMail
          ? "354 go on\r\n"
          : command.startsWith("EHLO")
              ? EXTENSIONS
              : command.equals("QUIT") ? "221 bye\r\n" : "250 ok\r\n";
    }

    private String takeMail() {
      inMail = false;
      IntConsumer told = watcher;
      if (told != null) {
        Matcher number = NUMBERED.matcher(recipient);
        if (number.lookingAt()) {
          told.accept(Integer.parseInt(number.group(1)));
        }
      }
      lastTaken = System.nanoTime();
      taken.incrementAndGet();
      return "250 ok\r\n";
    }
  }
}
