package dev.warren.notification.suppression;

import dev.warren.messages.value.MailAddress;
import dev.warren.messages.value.Text;
import dev.warren.runtime.database.Filter;
import dev.warren.runtime.http.Page;
import dev.warren.runtime.http.Problem;
import dev.warren.runtime.http.TextCursor;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Admin")
@RestController
class SuppressionController {
  private final Suppressions suppressions;

  SuppressionController(Suppressions suppressions) {
    this.suppressions = suppressions;
  }

  @Operation(summary = "List the addresses that get no mail")
  @GetMapping("/api/v1/admin/suppressions")
  Page<Suppressions.Suppression> listSuppressions(
      @RequestParam @Text(max = 300) @Nullable String email,
      @RequestParam @Text(max = 2000) @Nullable String cursor,
      @RequestParam(defaultValue = Page.DEFAULT_LIMIT) @Min(1) @Max(Page.MAX_LIMIT) int limit) {
    var filter =
        new Filter()
            .and("email = lower(?) collate \"C\"", email == null ? null : email.strip())
            .and("email > ?", TextCursor.read(cursor));
    return Page.of(
        suppressions.search(filter, limit + 1), limit, item -> TextCursor.of(item.email()));
  }

  @Operation(summary = "Send an address no more mail")
  @PostMapping("/api/v1/admin/suppressions")
  @ResponseStatus(HttpStatus.CREATED)
  Suppressions.Suppression suppress(@Valid @RequestBody NewSuppression request) {
    return suppressions.add(request.email(), Suppressions.Cause.ADDED, request.note());
  }

  @Operation(summary = "Let an address get mail again")
  @DeleteMapping("/api/v1/admin/suppressions/{email}")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void unsuppress(@PathVariable @Text(max = 300) String email) {
    if (!suppressions.remove(email.strip())) {
      throw Problem.notFound("suppression");
    }
  }

  @Operation(summary = "The same, for an address with / or %, which a path cannot hold")
  @DeleteMapping("/api/v1/admin/suppressions")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void unsuppressByQuery(@RequestParam @Text(max = 300) String email) {
    unsuppress(email);
  }

  record NewSuppression(@MailAddress String email, @Text(max = 500) @Nullable String note) {
    NewSuppression {
      email = email.strip();
    }
  }
}
