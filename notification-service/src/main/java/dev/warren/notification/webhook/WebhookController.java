package dev.warren.notification.webhook;

import dev.warren.messages.Events;
import dev.warren.messages.value.Text;
import dev.warren.runtime.http.Page;
import dev.warren.runtime.http.PathIds;
import dev.warren.runtime.http.Problem;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import org.apache.hc.core5.net.URIAuthority;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Webhooks")
@RestController
@RequestMapping("/api/v1/admin/webhooks")
class WebhookController {
  private static final int MAX_PATTERNS = 20;
  private static final int MAX_PATTERN_LENGTH = 40;

  private final Subscribing subscribing;
  private final Webhooks webhooks;

  WebhookController(Subscribing subscribing, Webhooks webhooks) {
    this.subscribing = subscribing;
    this.webhooks = webhooks;
  }

  @Operation(summary = "Have events posted to a URL; the answer holds the secret, this once")
  @PostMapping
  @ResponseStatus(HttpStatus.CREATED)
  ResponseEntity<Webhook> addWebhook(@Valid @RequestBody NewWebhook request) {
    Webhook added = subscribing.add(checked(request.url()), checked(request.events()));
    return ResponseEntity.created(URI.create("/api/v1/admin/webhooks/" + added.id())).body(added);
  }

  @Operation(summary = "List the webhooks")
  @GetMapping
  Page<Webhook> listWebhooks() {
    return new Page<>(webhooks.all(), null);
  }

  @Operation(summary = "Read a webhook")
  @GetMapping("/{id}")
  Webhook readWebhook(@PathVariable String id) {
    return webhooks.read(PathIds.parse(id, "webhook"));
  }

  @Operation(summary = "Change a webhook's URL or events, or enable or disable it")
  @PatchMapping("/{id}")
  Webhook changeWebhook(@PathVariable String id, @Valid @RequestBody WebhookChange change) {
    return subscribing.change(
        PathIds.parse(id, "webhook"),
        change.url() == null ? null : checked(change.url()),
        change.events() == null ? null : checked(change.events()),
        change.enabled());
  }

  @Operation(summary = "Delete a webhook; what waits for it is not delivered")
  @DeleteMapping("/{id}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void deleteWebhook(@PathVariable String id) {
    subscribing.remove(PathIds.parse(id, "webhook"));
  }

  @Operation(
      summary = "Make a new secret; deliveries are signed with the old one too for overlapHours")
  @PostMapping("/{id}/rotate-secret")
  Webhook rotateSecret(
      @PathVariable String id,
      @RequestParam(defaultValue = "24") @Min(0) @Max(720) int overlapHours) {
    return webhooks.rotateSecret(PathIds.parse(id, "webhook"), Duration.ofHours(overlapHours));
  }

  /**
   * Where it leads is judged at each connection, because a name can come to mean another address.
   */
  private static String checked(String url) {
    try {
      var parsed = new URI(url.strip());
      // The JDK knows no host with an underscore, as the names of containers often have.
      URIAuthority authority = URIAuthority.create(parsed.getRawAuthority());
      if (String.valueOf(parsed.getScheme()).matches("(?i)https?")
          && authority != null
          && authority.getHostName().matches("[\\w.:-]+")
          && authority.getUserInfo() == null) {
        return parsed.toASCIIString();
      }
    } catch (URISyntaxException | IllegalArgumentException _) {
      // Refused below, like any other.
    }
    throw Problem.of(
        HttpStatus.BAD_REQUEST,
        "url",
        "must be an http or https URL with a host name or address and no login");
  }

  /** A pattern that matches nothing is a typo, and would stay silent for ever. */
  private static List<String> checked(List<String> patterns) {
    if (patterns.isEmpty() || patterns.size() > MAX_PATTERNS) {
      throw Problem.of(
          HttpStatus.BAD_REQUEST, "events", "must have 1 to " + MAX_PATTERNS + " entries");
    }
    for (int index = 0; index < patterns.size(); index++) {
      if (patterns.get(index).length() > MAX_PATTERN_LENGTH
          || Events.matching(patterns.get(index)).isEmpty()) {
        throw Problem.unprocessable(
            "events[" + index + "]",
            "matches none of " + Events.TYPES + "; * stands for one word and # for any number");
      }
    }
    return patterns;
  }

  record NewWebhook(@Text(max = 2000) String url, List<String> events) {}

  record WebhookChange(
      @Text(max = 2000) @Nullable String url,
      @Nullable List<String> events,
      @Nullable Boolean enabled) {}
}
