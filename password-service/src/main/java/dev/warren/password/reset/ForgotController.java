package dev.warren.password.reset;

import dev.warren.messages.password.ForgotPassword;
import dev.warren.messages.value.MailAddress;
import dev.warren.password.limit.ClientLimits;
import dev.warren.password.store.Addresses;
import dev.warren.runtime.Outbox;
import dev.warren.runtime.database.Database;
import dev.warren.runtime.http.MaxBody;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.security.SecurityRequirements;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.validation.Valid;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Never learns whether an address has an account, so nothing in its answer can tell. */
@Tag(name = "Password reset")
@RestController
class ForgotController {
  // The work that a known address causes slows the requests after it, by some milliseconds. Every
  // answer takes this long, which is well past that.
  private static final Duration ANSWER_TIME = Duration.ofMillis(100);
  private static final ResponseEntity<String> ANSWER =
      ResponseEntity.ok()
          .contentType(MediaType.TEXT_PLAIN)
          .body("Password reset email sent successfully");

  private final ClientLimits limits;
  private final Database database;
  private final Outbox outbox;
  private final Clock clock;

  ForgotController(ClientLimits limits, Database database, Outbox outbox, Clock clock) {
    this.limits = limits;
    this.database = database;
    this.outbox = outbox;
    this.clock = clock;
  }

  @Operation(
      summary = "Ask for a reset link; the answer is the same whether or not there is an account")
  @SecurityRequirements
  @PostMapping("/api/v1/password/forgot-password")
  CompletableFuture<ResponseEntity<String>> forgot(
      @RequestBody @Valid @MaxBody(kibibytes = 16) LinkRequest body, HttpServletRequest request) {
    var answer =
        new CompletableFuture<ResponseEntity<String>>()
            .completeOnTimeout(ANSWER, ANSWER_TIME.toMillis(), TimeUnit.MILLISECONDS);
    limits.admitRequest(request);
    var command = new ForgotPassword(body.email(), clock.instant());
    database.inTransaction(() -> {
      outbox.publish(command);
      return command;
    });
    return answer;
  }

  record LinkRequest(@MailAddress String email) {
    LinkRequest {
      email = Addresses.forLookup(email);
    }
  }
}
