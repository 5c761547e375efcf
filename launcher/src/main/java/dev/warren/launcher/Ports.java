package dev.warren.launcher;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The number of each port, on one host. */
public record Ports(String host, Map<Port, Integer> numbers) {
  public static final String LOOPBACK = "127.0.0.1";

  // Below the range of outgoing connections, which could take a port before its server does.
  private static final int FIRST_FREE = 20_000;
  private static final int LAST_FREE = 32_000;
  private static final Set<Integer> handedOut = ConcurrentHashMap.newKeySet();

  /** A setting of 0 means any free port. */
  static Ports of(Settings settings) {
    return local(port -> {
      String text = settings.get(port.setting()).orElse(String.valueOf(port.standard()));
      if (!text.matches("\\d{1,5}") || Integer.parseInt(text) > 65_535) {
        throw new LaunchException(port.setting() + " must be a number from 0 to 65535");
      }
      return Integer.parseInt(text) == 0 ? free() : Integer.parseInt(text);
    });
  }

  public static Ports allFree() {
    return local(_ -> free());
  }

  public static int free() {
    while (true) {
      int number = ThreadLocalRandom.current().nextInt(FIRST_FREE, LAST_FREE);
      if (isFree(number) && handedOut.add(number)) {
        return number;
      }
    }
  }

  /** Whether something listens there, on loopback. */
  public static boolean accepts(int port) {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException _) {
      return false;
    }
  }

  public int get(Port port) {
    return requireNonNull(numbers.get(port));
  }

  public URI url(Port port) {
    return URI.create("http://" + host + ":" + get(port));
  }

  /** The settings by which the services on these ports find each other. */
  public Map<String, String> peerSettings() {
    return Stream.of(Service.values())
        .collect(Collectors.toMap(Service::urlSetting, service -> url(service.port()).toString()));
  }

  void requireFree(Set<Port> unused) {
    numbers.forEach((port, number) -> {
      if (!unused.contains(port) && !isFree(number)) {
        throw new LaunchException(
            "Port %d is taken. Stop what uses it, or set %s.".formatted(number, port.setting()));
      }
    });
  }

  private static Ports local(Function<Port, Integer> numberOf) {
    var numbers = new EnumMap<Port, Integer>(Port.class);
    Arrays.stream(Port.values()).forEach(port -> numbers.put(port, numberOf.apply(port)));
    return new Ports(LOOPBACK, numbers);
  }

  private static boolean isFree(int number) {
    try (var socket = new ServerSocket()) {
      socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), number));
      return true;
    } catch (IOException _) {
      return false;
    }
  }
}
