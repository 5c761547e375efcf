package dev.warren.notification.history;

import dev.warren.messages.value.Text;
import dev.warren.runtime.database.Filter;
import dev.warren.runtime.http.Page;
import dev.warren.runtime.http.PathIds;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Notifications")
@RestController
class NotificationController {
  private final Notifications notifications;

  NotificationController(Notifications notifications) {
    this.notifications = notifications;
  }

  @Operation(summary = "Read the record of a mail, with each attempt")
  @GetMapping("/api/v1/notifications/{id}")
  Notification read(@PathVariable String id) {
    return notifications.read(PathIds.parse(id, "notification"));
  }

  @Operation(summary = "Search mails, newest first")
  @GetMapping("/api/v1/notifications")
  Page<Notification> search(
      @RequestParam @Text(max = 300) @Nullable String to,
      @RequestParam @Nullable UUID orderId,
      @RequestParam @Text(max = 300) @Nullable String reference,
      @RequestParam Notification.@Nullable Status status,
      @RequestParam @Nullable UUID cursor,
      @RequestParam(defaultValue = Page.DEFAULT_LIMIT) @Min(1) @Max(Page.MAX_LIMIT) int limit) {
    var filter =
        new Filter()
            .and("lower(recipient) = lower(?)", to == null ? null : to.strip())
            .and("topic = ?::uuid and about_order", orderId)
            .and("reference = ?", reference == null ? null : reference.strip())
            .is("status", status)
            .and("id < ?::uuid", cursor);
    return Page.of(notifications.search(filter, limit + 1), limit, Notification::id);
  }
}
