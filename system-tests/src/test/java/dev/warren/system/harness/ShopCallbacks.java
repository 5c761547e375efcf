package dev.warren.system.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.warren.launcher.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A shop's two account callbacks, on loopback. Both refuse a call that is not signed. */
public final class ShopCallbacks implements AutoCloseable {
  /** In place of an answer: none. */
  public static final Answer STALL = new Answer(0, "");

  /** In place of an answer: close the connection. */
  public static final Answer HANG_UP = new Answer(-1, "");

  /** In place of an answer: its headers, and then nothing. */
  public static final Answer STALL_IN_BODY = new Answer(-2, "");

  private static final String SECRET =
      "whsec_" + Base64.getEncoder().encodeToString(UUID.randomUUID().toString().getBytes(UTF_8));

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<String> emails = new CopyOnWriteArrayList<>();
  private final Map<Integer, String> passwords = new ConcurrentHashMap<>();
  private final AtomicInteger writes = new AtomicInteger();
  private final int port = Ports.free();
  private volatile Function<JsonNode, Answer> onLookup = _ -> null;
  private volatile Function<JsonNode, Answer> onSetPassword = _ -> null;
  private volatile HttpServer server;

  public ShopCallbacks() {
    start();
  }

  public Map<String, String> settings() {
    String base = "http://" + Ports.LOOPBACK + ":" + port;
    return Map.of(
        "ACCOUNT_HTTP_LOOKUP_URL",
        base + "/lookup",
        "ACCOUNT_HTTP_SET_PASSWORD_URL",
        base + "/set-password",
        "ACCOUNT_HTTP_SECRET",
        SECRET,
        "ACCOUNT_TIMEOUT",
        "2s");
  }

  /** Returns the new account's id. */
  public synchronized int add(String email) {
    emails.add(email);
    return emails.size() - 1;
  }

  public Optional<String> passwordOf(int id) {
    return Optional.ofNullable(passwords.get(id));
  }

  /** How often the second callback has been called. */
  public int writes() {
    return writes.get();
  }

  /** Sets what answers a lookup; null stands for the usual answer. */
  public void onLookup(Function<JsonNode, Answer> script) {
    onLookup = script;
  }

  public void onSetPassword(Function<JsonNode, Answer> script) {
    onSetPassword = script;
  }

  public void start() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 50);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(threads);
    server.createContext("/lookup", exchange -> serve(exchange, this::lookUp));
    server.createContext("/set-password", exchange -> serve(exchange, this::setPassword));
    server.start();
  }

  public void stop() {
    server.stop(0);
  }

  @Override
  public void close() {
    stop();
    threads.shutdownNow();
  }

  private Answer lookUp(JsonNode call) {
    Answer scripted = onLookup.apply(call);
    for (int id = 0; scripted == null && id < emails.size(); id++) {
      if (emails.get(id).toLowerCase(Locale.ROOT).equals(call.path("email").asString())) {
        return new Answer(200, "{\"id\": %d, \"email\": \"%s\"}".formatted(id, emails.get(id)));
      }
    }
    return requireNonNullElse(scripted, new Answer(204, ""));
  }

  private Answer setPassword(JsonNode call) {
    writes.incrementAndGet();
    Answer scripted = onSetPassword.apply(call);
    if (scripted != null) {
      return scripted;
    }
    passwords.put(call.path("id").intValue(), call.path("password").asString());
    return new Answer(204, "");
  }

  private static void serve(HttpExchange exchange, Function<JsonNode, Answer> callback)
      throws IOException {
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    Answer answer =
        isSigned(body, exchange)
            ? callback.apply(JsonMapper.shared().readTree(body))
            : new Answer(401, "");
    if (answer.equals(STALL_IN_BODY)) {
      exchange.sendResponseHeaders(200, 100);
      exchange.getResponseBody().flush();
    } else if (answer.equals(HANG_UP)) {
      exchange.close();
    } else if (!answer.equals(STALL)) {
      byte[] bytes = answer.body().getBytes(UTF_8);
      exchange.getResponseHeaders().add("Location", "/set-password");
      exchange.sendResponseHeaders(answer.status(), bytes.length == 0 ? -1 : bytes.length);
      exchange.getResponseBody().write(bytes);
      exchange.close();
    }
  }

  private static boolean isSigned(String body, HttpExchange exchange) {
    try {
      new Webhook(SECRET).verify(body, exchange.getRequestHeaders());
      return true;
    } catch (WebhookVerificationException | EmptyWebhookSecretException _) {
      return false;
    }
  }

  /** What a callback answers. */
  public record Answer(int status, String body) {}
}
