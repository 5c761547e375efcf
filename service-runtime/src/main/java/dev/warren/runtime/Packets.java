package dev.warren.runtime;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.HashSet;
import java.util.Set;
import javax.net.SocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * Makes sockets that send at once, except within {@link #together}. The AMQP and SMTP clients flush
 * after each command, and each packet costs both ends more than the command does.
 */
public final class Packets extends SocketFactory {
  /** More than this leaves in several writes. */
  public static final int MOST_BYTES_HELD = 32 << 10;

  private static final ThreadLocal<@Nullable Set<OutputStream>> HELD = new ThreadLocal<>();

  /** Sends what this thread writes in as few packets as may be. It must not wait for an answer. */
  public static <E extends Exception> void together(Writing<E> writing) throws E, IOException {
    var written = new HashSet<OutputStream>();
    try {
      hold(writing, written);
    } finally {
      for (OutputStream each : written) {
        each.flush();
      }
    }
  }

  /** The same, but it leaves with the socket's next write, and so under that write's timeout. */
  public static <E extends Exception> void withNextWrite(Writing<E> writing) throws E {
    hold(writing, new HashSet<>());
  }

  private static <E extends Exception> void hold(Writing<E> writing, Set<OutputStream> written)
      throws E {
    HELD.set(written);
    try {
      writing.run();
    } finally {
      HELD.remove();
    }
  }

  /** With Nagle's algorithm the end of a request would wait for a delayed acknowledgement. */
  @Override
  public Socket createSocket() throws IOException {
    var socket = new Gathering();
    socket.setTcpNoDelay(true);
    return socket;
  }

  @Override
  public Socket createSocket(String host, int port) {
    throw connectsItself();
  }

  @Override
  public Socket createSocket(String host, int port, InetAddress localHost, int localPort) {
    throw connectsItself();
  }

  @Override
  public Socket createSocket(InetAddress host, int port) {
    throw connectsItself();
  }

  @Override
  public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) {
    throw connectsItself();
  }

  private static UnsupportedOperationException connectsItself() {
    return new UnsupportedOperationException("The clients connect their sockets themselves");
  }

  /** Calls that write to such sockets. */
  public interface Writing<E extends Exception> {
    void run() throws E;
  }

  /** One buffer for all threads, so that their bytes keep their order. */
  private static final class Gathering extends Socket {
    private @Nullable OutputStream out;

    @Override
    public synchronized OutputStream getOutputStream() throws IOException {
      if (out == null) {
        out =
            new BufferedOutputStream(super.getOutputStream(), MOST_BYTES_HELD) {
              @Override
              public synchronized void write(int single) throws IOException {
                super.write(single);
                flush();
              }

              @Override
              public synchronized void write(byte[] bytes, int offset, int length)
                  throws IOException {
                super.write(bytes, offset, length);
                flush();
              }

              @Override
              public synchronized void flush() throws IOException {
                Set<OutputStream> held = HELD.get();
                if (held == null) {
                  super.flush();
                } else {
                  held.add(this);
                }
              }

              // It must not wait for a write that is stuck: closing is how such a write is ended.
              @Override
              public void close() throws IOException {
                Gathering.this.close();
              }
            };
      }
      return out;
    }
  }
}
