package dev.warren.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A small JSON client for one base address. */
public final class Http {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(TIMEOUT).build();

  private final URI base;
  private final Map<String, String> headers;

  public Http(URI base) {
    this(base, Map.of("Content-Type", "application/json"));
  }

  private Http(URI base, Map<String, String> headers) {
    this.base = base;
    this.headers = headers;
  }

  /** A client that also sends this header. */
  public Http with(String header, String value) {
    var more = new HashMap<>(headers);
    more.put(header, value);
    return new Http(base, more);
  }

  public Http withKey(String key) {
    return with("Authorization", "Bearer " + key);
  }

  public Http withLogin(String user, String password) {
    return with(
        "Authorization",
        "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8)));
  }

  public Answer get(String path) {
    return send("GET", path, HttpRequest.BodyPublishers.noBody());
  }

  public Answer post(String path, String body) {
    return send("POST", path, HttpRequest.BodyPublishers.ofString(body));
  }

  public Answer put(String path, String body) {
    return send("PUT", path, HttpRequest.BodyPublishers.ofString(body));
  }

  public Answer patch(String path, String body) {
    return send("PATCH", path, HttpRequest.BodyPublishers.ofString(body));
  }

  public Answer delete(String path) {
    return send("DELETE", path, HttpRequest.BodyPublishers.noBody());
  }

  public Answer send(String method, String path, HttpRequest.BodyPublisher body) {
    var request = HttpRequest.newBuilder(base.resolve(path)).timeout(TIMEOUT).method(method, body);
    headers.forEach(request::header);
    try {
      var response = CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
      return new Answer(response.statusCode(), response.headers(), response.body());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  boolean answersOk(String path) {
    try {
      return get(path).status() == 200;
    } catch (UncheckedIOException _) {
      return false;
    }
  }

  /** A response. */
  public record Answer(int status, java.net.http.HttpHeaders headers, String text) {
    public JsonNode json() {
      return JsonMapper.shared().readTree(text);
    }

    public String header(String name) {
      return headers.firstValue(name).orElse("");
    }

    /** This answer, which must have the given status. */
    public Answer expect(int expected) {
      if (status != expected) {
        throw new LaunchException(
            "Expected status %d but got %d: %s".formatted(expected, status, text));
      }
      return this;
    }
  }
}
