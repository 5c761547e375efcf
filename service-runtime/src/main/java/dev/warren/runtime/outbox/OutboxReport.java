package dev.warren.runtime.outbox;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Shows what waits in the outbox, to an operator. */
@Tag(name = "Admin")
@RestController
class OutboxReport {
  private final OutboxTable table;

  OutboxReport(OutboxTable table) {
    this.table = table;
  }

  @Operation(summary = "What waits for the broker, and the oldest messages that it refuses")
  @GetMapping("/api/v1/admin/outbox")
  OutboxState outbox() {
    return new OutboxState(table.backlog(), table.oldestRefused());
  }

  record OutboxState(OutboxTable.Backlog backlog, List<OutboxTable.Refused> refused) {}
}
