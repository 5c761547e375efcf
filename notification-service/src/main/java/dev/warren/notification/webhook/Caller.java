package dev.warren.notification.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.warren.runtime.Causes;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Objects;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.DefaultRoutePlanner;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.springframework.stereotype.Component;

/** Makes one signed call, within a bound on its time and on what it reads. */
@Component
class Caller implements AutoCloseable {
  private static final int MAX_REPLY_BYTES = 2048;
  private static final Duration MAX_RETRY_AFTER = Duration.ofDays(1);

  private final ScheduledThreadPoolExecutor deadlines = new ScheduledThreadPoolExecutor(1);
  private final CloseableHttpClient client;
  private final Duration timeout;
  private final Clock clock;

  Caller(WebhookSettings settings, Clock clock) {
    this.timeout = settings.timeout();
    this.clock = clock;
    deadlines.setRemoveOnCancelPolicy(true);
    int connections = Webhooks.MAX_WEBHOOKS * DueDeliveries.CALLS_PER_WEBHOOK;
    var pool =
        PoolingHttpClientConnectionManagerBuilder.create()
            .setDnsResolver(new PublicTargets(settings.allowedHosts()))
            .setConnectionFactory(
                ManagedHttpClientConnectionFactory.builder()
                    .http1Config(
                        Http1Config.custom()
                            .setMaxHeaderCount(100)
                            .setMaxLineLength(16 << 10)
                            .build())
                    .build())
            .setMaxConnTotal(connections)
            .setMaxConnPerRoute(connections)
            .setDefaultConnectionConfig(
                ConnectionConfig.custom()
                    .setConnectTimeout(Timeout.of(timeout))
                    .setSocketTimeout(Timeout.of(timeout))
                    .setValidateAfterInactivity(TimeValue.ofMilliseconds(500))
                    .build());
    // A proxy or a redirect would lead past the check of the address.
    client =
        HttpClients.custom()
            .setConnectionManager(pool.build())
            .setRoutePlanner(new DefaultRoutePlanner(null))
            .disableRedirectHandling()
            .setDefaultRequestConfig(
                RequestConfig.custom()
                    .setProtocolUpgradeEnabled(false)
                    .setAuthenticationEnabled(false)
                    .build())
            .disableAutomaticRetries()
            .disableCookieManagement()
            .disableContentCompression()
            .evictIdleConnections(TimeValue.ofSeconds(30))
            .setUserAgent("Warren")
            .build();
  }

  /** Never throws: a failure is an attempt without a status. */
  Ended call(DueDeliveries.Due due) {
    Instant at = clock.instant();
    try {
      return post(due, at);
    } catch (Exception | Error e) {
      boolean late = !clock.instant().isBefore(at.plus(timeout).minusMillis(1));
      String cause = late ? "No answer within WEBHOOK_TIMEOUT" : Causes.describe(e);
      return new Ended(due, new Delivery.Call(at, null, cause), Duration.ZERO);
    }
  }

  @Override
  public void close() throws IOException {
    deadlines.shutdownNow();
    client.close();
  }

  private Ended post(DueDeliveries.Due due, Instant at)
      throws IOException, WebhookSigningException, EmptyWebhookSecretException {
    var request = new HttpPost(due.url());
    var signatures = new ArrayList<String>();
    for (String secret :
        Stream.of(due.secret(), due.oldSecret()).filter(Objects::nonNull).toList()) {
      signatures.add(
          new com.standardwebhooks.Webhook(secret)
              .sign(due.id().toString(), at.getEpochSecond(), due.body()));
    }
    request.setHeader("webhook-id", due.id());
    request.setHeader("webhook-timestamp", at.getEpochSecond());
    request.setHeader("webhook-signature", String.join(" ", signatures));
    request.setEntity(
        new ByteArrayEntity(due.body().getBytes(UTF_8), ContentType.APPLICATION_JSON));
    var deadline = deadlines.schedule(request::cancel, timeout.toMillis(), TimeUnit.MILLISECONDS);
    try {
      ClassicHttpResponse response = client.executeOpen(null, request, null);
      return new Ended(
          due,
          new Delivery.Call(at, response.getCode(), startOfBody(response)),
          retryAfter(response));
    } finally {
      deadline.cancel(false);
      // A body that was read to its end has given its connection back. Any other is cut off, where
      // closing would read on.
      request.cancel();
    }
  }

  /** The status has come, and holds whatever becomes of the body. */
  private static String startOfBody(ClassicHttpResponse response) {
    try {
      return response.getEntity() == null
          ? ""
          : Causes.oneLine(
              new String(response.getEntity().getContent().readNBytes(MAX_REPLY_BYTES), UTF_8));
    } catch (IOException _) {
      return "";
    }
  }

  private Duration retryAfter(ClassicHttpResponse response) {
    Header header = response.getFirstHeader("Retry-After");
    String text = header == null ? "" : header.getValue().strip();
    Instant date = text.isEmpty() ? null : DateUtils.parseStandardDate(text);
    long seconds =
        text.matches("\\d{1,18}")
            ? Long.parseLong(text)
            : date == null ? 0 : date.getEpochSecond() - clock.instant().getEpochSecond();
    return Duration.ofSeconds(Math.clamp(seconds, 0, MAX_RETRY_AFTER.toSeconds()));
  }

  /** An attempt that is over, and how long the endpoint asked to be left alone. */
  record Ended(DueDeliveries.Due due, Delivery.Call call, Duration retryAfter) {}
}
