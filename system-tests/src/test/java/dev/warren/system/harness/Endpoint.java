package dev.warren.system.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpHeaders;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A shop's webhook endpoint on loopback, whose answers a test can script. */
public final class Endpoint implements AutoCloseable {
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Call> calls = new CopyOnWriteArrayList<>();
  private final HttpServer server;
  private volatile Script script = (_, _) -> 204;

  public Endpoint() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 100);
    server.setExecutor(threads);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            var call =
                new Call(
                    Instant.now(),
                    HttpHeaders.of(exchange.getRequestHeaders(), (_, _) -> true),
                    exchange.getRequestBody().readAllBytes());
            int earlier = (int) calls.stream().filter(each -> each.id().equals(call.id())).count();
            calls.add(call);
            exchange.sendResponseHeaders(script.answer(exchange, earlier), -1);
          } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
          }
        });
    server.start();
  }

  /** Under the one name that {@link Shop} lists as allowed. */
  public String url() {
    return "http://localhost:" + server.getAddress().getPort() + "/hook";
  }

  public void script(Script script) {
    this.script = script;
  }

  public List<Call> calls() {
    return List.copyOf(calls);
  }

  public List<Call> awaitCalls(int count) {
    return await().until(this::calls, all -> all.size() >= count);
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }

  /** Gives the status, knowing how often this event has come before. */
  public interface Script {
    int answer(HttpExchange exchange, int earlier) throws InterruptedException;
  }

  /** One request as it came. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Call(Instant at, HttpHeaders headers, byte[] body) {
    public String id() {
      return header("webhook-id");
    }

    public String header(String name) {
      return headers.firstValue(name).orElse("");
    }

    public String text() {
      return new String(body, UTF_8);
    }
  }
}
