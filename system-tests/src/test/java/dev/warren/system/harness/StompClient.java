package dev.warren.system.harness;

import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Ports;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A plain WebSocket client that speaks just enough STOMP, and can stop reading. */
public final class StompClient implements WebSocket.Listener, AutoCloseable {
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  private final List<String> frames = new CopyOnWriteArrayList<>();
  private final StringBuilder partial = new StringBuilder();
  private final WebSocket socket;
  private final boolean sockJs;
  private volatile boolean reading = true;
  private volatile boolean closed;

  /** Connects with these lines as further headers. A path below {@code /ws} is one of SockJS. */
  public StompClient(Instance service, String path, String... headers) {
    sockJs = !path.equals("/ws");
    socket =
        HTTP.newWebSocketBuilder()
            .buildAsync(URI.create("ws://" + Ports.LOOPBACK + ":" + service.port() + path), this)
            .join();
    write(
        "CONNECT",
        Stream.concat(Stream.of("accept-version:1.2"), Stream.of(headers)).toArray(String[]::new));
    await().until(() -> frames.stream().anyMatch(frame -> frame.startsWith("CONNECTED")));
  }

  public static StompClient asAdmin(Instance service) {
    return new StompClient(service, "/ws", "Authorization:Bearer " + service.secrets().adminKey());
  }

  public StompClient subscribe(String destination) {
    return write("SUBSCRIBE", "id:" + UUID.randomUUID(), "destination:" + destination);
  }

  public StompClient send(String destination) {
    return write("SEND", "destination:" + destination);
  }

  public StompClient write(String command, String... headers) {
    String frame = command + "\n" + String.join("\n", headers) + "\n\n\0";
    socket
        .sendText(sockJs ? JsonMapper.shared().writeValueAsString(List.of(frame)) : frame, true)
        .join();
    return this;
  }

  /** The bodies that have come for a destination. */
  public List<JsonNode> received(String destination) {
    return frames.stream()
        .filter(frame ->
            frame.startsWith("MESSAGE") && frame.contains("destination:" + destination + "\n"))
        .map(frame ->
            JsonMapper.shared()
                .readTree(frame.substring(frame.indexOf("\n\n"), frame.length() - 1)))
        .toList();
  }

  /** Waits until the server has ended the connection, and returns its ERROR frame. */
  public String awaitRefusal() {
    await().until(() -> closed);
    return frames.stream().filter(frame -> frame.startsWith("ERROR")).findFirst().orElse("");
  }

  public void stopReading() {
    reading = false;
  }

  @Override
  public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
    partial.append(text);
    if (last) {
      if (!sockJs) {
        frames.add(partial.toString());
      } else if (partial.charAt(0) == 'a') {
        JsonMapper.shared()
            .readTree(partial.substring(1))
            .forEach(frame -> frames.add(frame.asString()));
      }
      partial.setLength(0);
    }
    if (reading) {
      from.request(1);
    }
    return null;
  }

  @Override
  public CompletionStage<?> onClose(WebSocket from, int status, String reason) {
    closed = true;
    return null;
  }

  @Override
  public void onError(WebSocket from, Throwable failure) {
    closed = true;
  }

  @Override
  public void close() {
    socket.abort();
  }
}
