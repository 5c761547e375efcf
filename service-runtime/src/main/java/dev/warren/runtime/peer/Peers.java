package dev.warren.runtime.peer;

import dev.warren.runtime.Causes;
import dev.warren.runtime.Correlation;
import dev.warren.runtime.http.ApiKeys;
import dev.warren.runtime.http.Problem;
import dev.warren.runtime.json.Json;
import dev.warren.runtime.work.BusyException;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.http.HttpStatus;
import tools.jackson.core.JacksonException;

/**
 * Calls the other services' admin APIs. Over HTTP, since they are needed most when the broker is
 * away.
 */
public final class Peers {
  public static final String ORDERS = "order-service";
  public static final String NOTIFICATIONS = "notification-service";
  public static final String PASSWORDS = "password-service";

  private final HttpClient client =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .connectTimeout(Duration.ofSeconds(3))
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final Map<String, String> addresses;
  private final ApiKeys keys;

  Peers(Addresses addresses, ApiKeys keys) {
    this.addresses =
        Map.of(
            ORDERS,
            addresses.orderUrl(),
            NOTIFICATIONS,
            addresses.notificationUrl(),
            PASSWORDS,
            addresses.passwordUrl());
    this.keys = keys;
  }

  /** Posts a request and reads its answer, or throws {@link BusyException} with what went wrong. */
  public <T> T ask(String service, String path, Record request, Class<T> answer, Duration timeout) {
    HttpResponse<byte[]> response =
        send(
            service,
            "POST",
            path,
            keys.ownAuthorization(),
            Json.TOLERANT.writeValueAsBytes(request),
            timeout);
    try {
      if (response.statusCode() == HttpStatus.OK.value()) {
        return Json.TOLERANT.readValue(response.body(), answer);
      }
      throw new BusyException(
          service
              + " answered "
              + response.statusCode()
              + ": "
              + Causes.oneLine(
                  Json.TOLERANT.readTree(response.body()).path("detail").asString("")));
    } catch (JacksonException _) {
      throw new BusyException(
          service + " answered " + response.statusCode() + " with a body that is not understood");
    }
  }

  /** Makes any call. Throws {@link BusyException} only if there is no answer. */
  public HttpResponse<byte[]> send(
      String service,
      String method,
      String path,
      String authorization,
      byte[] body,
      Duration timeout) {
    String address =
        Optional.ofNullable(addresses.get(service)).orElseThrow(() -> Problem.notFound("service"));
    Correlation correlation = Correlation.current();
    var request =
        HttpRequest.newBuilder(URI.create(address.replaceFirst("/+$", "") + path))
            .timeout(timeout)
            .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
            .headers(
                "Authorization",
                authorization,
                "Content-Type",
                "application/json",
                "X-Correlation-Id",
                correlation.id());
    Optional.ofNullable(correlation.traceparent())
        .ifPresent(trace -> request.header("traceparent", trace));
    try {
      return client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    } catch (HttpTimeoutException _) {
      throw new BusyException(service + " did not answer in time");
    } catch (IOException _) {
      throw new BusyException(service + " is unreachable");
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new BusyException("the service is shutting down");
    }
  }

  @ConfigurationProperties("warren")
  record Addresses(String orderUrl, String notificationUrl, String passwordUrl) {}
}
