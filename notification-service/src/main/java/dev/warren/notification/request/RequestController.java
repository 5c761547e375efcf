package dev.warren.notification.request;

import dev.warren.messages.value.MailAddress;
import dev.warren.messages.value.Text;
import dev.warren.notification.compose.Draft;
import dev.warren.notification.compose.Mailbox;
import dev.warren.notification.compose.Templates;
import dev.warren.notification.history.Notification;
import dev.warren.notification.history.Notifications;
import dev.warren.notification.sending.Topic;
import dev.warren.runtime.Ids;
import dev.warren.runtime.http.Idempotency;
import dev.warren.runtime.http.PathIds;
import dev.warren.runtime.http.Problem;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

@Tag(name = "Notifications")
@RestController
class RequestController {
  private static final Duration FURTHEST = Duration.ofDays(366);
  private static final String KEY = "The same key and content give the same mail";

  private final Requests requests;
  private final Notifications notifications;
  private final Templates templates;
  private final Clock clock;

  RequestController(
      Requests requests, Notifications notifications, Templates templates, Clock clock) {
    this.requests = requests;
    this.notifications = notifications;
    this.templates = templates;
    this.clock = clock;
  }

  @Operation(summary = "Send a mail from any template, now or at sendAt")
  @PostMapping("/api/v1/notifications")
  @ResponseStatus(HttpStatus.ACCEPTED)
  ResponseEntity<Notification> send(
      @Valid @RequestBody NewMail mail,
      @Parameter(description = KEY) @RequestHeader(name = Idempotency.HEADER, required = false)
          @Nullable String key) {
    Map<String, Object> variables =
        mail.data() == null ? Map.of() : Templates.variablesOf(mail.data());
    return accept(
        key,
        mail,
        id -> {
          if (mail.template().equals(Draft.RESET_LINK)) {
            throw Problem.unprocessable("template", "is sent only by password-service");
          }
          if (mail.sendAt() != null
              && Duration.between(clock.instant(), mail.sendAt()).abs().compareTo(FURTHEST) > 0) {
            throw Problem.unprocessable("sendAt", "must lie within a year of now");
          }
          var draft =
              new Draft(new Mailbox(mail.to(), null), mail.template(), mail.locale(), variables);
          return new Requests.Request(
              id, Topic.of(id), draft, templates.rehearse(draft).subject(), mail.sendAt(), null);
        });
  }

  /** The copy is a mail of its own: mail programs hide one whose Message-ID they have seen. */
  @Operation(summary = "Send a copy of a mail, to the same address or another; never a reset mail")
  @PostMapping("/api/v1/notifications/{id}/resend")
  @ResponseStatus(HttpStatus.ACCEPTED)
  ResponseEntity<Notification> resend(
      @PathVariable String id,
      @Valid @RequestBody(required = false) @Nullable Resend resend,
      @Parameter(description = KEY) @RequestHeader(name = Idempotency.HEADER, required = false)
          @Nullable String key) {
    Notification original = notifications.read(PathIds.parse(id, "notification"));
    String to = resend == null || resend.to() == null ? original.to() : resend.to();
    return accept(
        key,
        new Copy(original.id(), to),
        copyId -> {
          if (original.template().equals(Draft.RESET_LINK)) {
            throw new Problem(
                HttpStatus.CONFLICT,
                "A reset mail is never sent again; the customer must ask for a new link");
          }
          if (original.status() == Notification.Status.QUEUED
              && to.equalsIgnoreCase(original.to())) {
            throw new Problem(HttpStatus.CONFLICT, "The mail is still QUEUED for this address");
          }
          Requests.Stored stored =
              requests
                  .find(original.id())
                  .orElseThrow(() ->
                      new Problem(HttpStatus.CONFLICT, "The content of this mail was not kept"));
          Draft first = stored.draft();
          var draft =
              new Draft(
                  new Mailbox(to, first.to().name()),
                  first.template(),
                  first.locale(),
                  first.variables());
          return new Requests.Request(
              copyId,
              stored.topic().withPart(copyId.toString()),
              draft,
              templates.rehearse(draft).subject(),
              null,
              original.id());
        });
  }

  @Operation(summary = "Withdraw a mail whose sendAt has not come; it becomes EXPIRED")
  @PostMapping("/api/v1/notifications/{id}/cancel")
  Notification withdraw(@PathVariable String id) {
    UUID wanted = PathIds.parse(id, "notification");
    requests.withdraw(wanted);
    Notification mail = notifications.read(wanted);
    if (mail.status() != Notification.Status.EXPIRED) {
      throw new Problem(
          HttpStatus.CONFLICT, "The mail is " + mail.status() + ", and its time has come");
    }
    return mail;
  }

  /**
   * A repeat gets its first answer even if it would be refused now: a template may have changed.
   */
  private ResponseEntity<Notification> accept(
      @Nullable String key, Record content, Function<UUID, Requests.Request> judged) {
    Idempotency idempotency = key == null ? null : Idempotency.of(key, content);
    UUID id;
    try {
      id = requests.store(judged.apply(Ids.next()), idempotency);
    } catch (Problem refusal) {
      id = Optional.ofNullable(idempotency).flatMap(requests::earlier).orElseThrow(() -> refusal);
    }
    return ResponseEntity.accepted()
        .header(HttpHeaders.LOCATION, "/api/v1/notifications/" + id)
        .body(notifications.read(id));
  }

  record NewMail(
      @MailAddress String to,
      @Text(max = 100) String template,
      @Text(max = 35) @Nullable String locale,
      @Nullable ObjectNode data,
      @Nullable Instant sendAt) {
    NewMail {
      to = to.strip();
    }
  }

  record Resend(@MailAddress @Nullable String to) {
    Resend {
      to = to == null ? null : to.strip();
    }
  }

  record Copy(UUID resendOf, String to) {}
}
