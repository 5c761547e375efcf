package dev.warren.password.store;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNullElse;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.warren.runtime.Causes;
import dev.warren.runtime.Ids;
import dev.warren.runtime.json.Json;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.springframework.http.MediaType;
import org.springframework.http.client.JdkClientHttpRequestFactory;
import org.springframework.web.client.ResourceAccessException;
import org.springframework.web.client.RestClient;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.JsonNode;

/**
 * The shop's own code, reached through two callbacks that are signed as Standard Webhooks. What the
 * shop answers may quote a password, so none of it gets into a cause.
 */
final class HttpStore implements AccountStore {
  private static final int MAX_ANSWER_BYTES = 64 << 10;

  private final URI lookupUrl;
  private final URI setPasswordUrl;
  private final Webhook signer;
  private final RestClient client;
  private final Clock clock;

  HttpStore(StoreSettings.Http settings, Duration timeout, Clock clock) {
    this.lookupUrl = URI.create(settings.lookupUrl().strip());
    this.setPasswordUrl = URI.create(settings.setPasswordUrl().strip());
    this.clock = clock;
    try {
      this.signer = new Webhook(settings.secret());
    } catch (EmptyWebhookSecretException e) {
      throw new IllegalArgumentException(e);
    }
    // Connecting gives up first: only then is it known that nothing was sent.
    var connections =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .connectTimeout(timeout.dividedBy(2));
    var requests = new JdkClientHttpRequestFactory(connections.build());
    requests.setReadTimeout(timeout);
    this.client = RestClient.builder().requestFactory(requests).build();
  }

  /** A 404 does not mean "no account": a wrong URL would then lose every request in silence. */
  @Override
  public Optional<Account> find(String address) {
    Answer answer;
    try {
      answer = post(lookupUrl, Map.of("type", "account.lookup", "email", address));
    } catch (ResourceAccessException e) {
      throw new IllegalStateException("the lookup callback " + describe(e));
    }
    if (answer.status() == 204) {
      return Optional.empty();
    }
    JsonNode id = answer.body().path("id");
    JsonNode email = answer.body().path("email");
    if (answer.status() != 200 || !(id.isString() || id.isIntegralNumber()) || !email.isString()) {
      throw new IllegalStateException(
          "the lookup callback answered %d; it must answer 200 with id and email, or 204 for no account"
              .formatted(answer.status()));
    }
    String version = answer.body().path("version").toString();
    return Optional.of(new Account(id.asString(), email.asString(), version, id));
  }

  @Override
  public Write setPassword(Account account, String password) {
    Answer answer;
    try {
      answer =
          post(
              setPasswordUrl,
              Map.of("type", "account.set-password", "id", account.key(), "password", password));
    } catch (ResourceAccessException e) {
      String cause = "the set-password callback " + describe(e);
      return neverConnected(e) ? Write.notDone(cause) : Write.unknown(cause);
    }
    String cause = "the set-password callback answered " + answer.status();
    if (answer.status() == 204) {
      return Write.DONE;
    }
    if (answer.status() == 422) {
      return Write.passwordRefused(Causes.oneLine(answer.body().path("message").asString("")));
    }
    // A 200 proves nothing: it is also what a storefront's catch-all page answers.
    return answer.status() / 100 == 4
        ? Write.notDone(cause)
        : Write.unknown(cause + "; success is 204");
  }

  @Override
  public String toString() {
    return "HTTP store";
  }

  private Answer post(URI url, Map<String, Object> content) {
    // In plain ASCII the signature holds whichever charset the shop reads the body in.
    String body =
        Json.TOLERANT.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII).writeValueAsString(content);
    String id = Ids.next().toString();
    long now = clock.instant().getEpochSecond();
    return client
        .post()
        .uri(url)
        .contentType(MediaType.APPLICATION_JSON)
        .accept(MediaType.APPLICATION_JSON)
        .header("webhook-id", id)
        .header("webhook-timestamp", String.valueOf(now))
        .header("webhook-signature", sign(id, now, body))
        .body(body.getBytes(US_ASCII))
        .exchangeForRequiredValue((_, response) ->
            new Answer(
                response.getStatusCode().value(),
                jsonOrNothing(response.getBody().readNBytes(MAX_ANSWER_BYTES))));
  }

  private String sign(String id, long time, String body) {
    try {
      return signer.sign(id, time, body);
    } catch (WebhookSigningException e) {
      throw new IllegalStateException(e);
    }
  }

  private static JsonNode jsonOrNothing(byte[] body) {
    try {
      return Json.TOLERANT.readTree(body);
    } catch (JacksonException _) {
      return Json.TOLERANT.missingNode();
    }
  }

  private static boolean neverConnected(ResourceAccessException failure) {
    return failure.contains(ConnectException.class)
        || failure.contains(HttpConnectTimeoutException.class);
  }

  /** Only the type, because the message of a protocol error quotes what was received. */
  private static String describe(ResourceAccessException failure) {
    String type = requireNonNullElse(failure.getCause(), failure).getClass().getSimpleName();
    return (neverConnected(failure) ? "cannot be reached (" : "gave no answer (") + type + ")";
  }

  private record Answer(int status, JsonNode body) {}
}
