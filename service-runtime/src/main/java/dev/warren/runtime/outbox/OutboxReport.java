package dev.warren.runtime.outbox;

import dev.warren.runtime.database.Database;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Shows what waits in the outbox, to an operator and as metrics. */
@Tag(name = "Admin")
@RestController
class OutboxReport {
  private final OutboxTable table;

  OutboxReport(OutboxTable table, Database database, MeterRegistry meters) {
    this.table = table;
    Map<String, Function<OutboxTable.Backlog, Number>> gauges =
        Map.of(
            "warren.outbox.waiting", OutboxTable.Backlog::waiting,
            "warren.outbox.refused", OutboxTable.Backlog::refused,
            "warren.outbox.oldest.seconds", OutboxTable.Backlog::oldestSeconds);
    // A scrape must not wait for a database that is known to be down.
    gauges.forEach(
        (name, figure) ->
            Gauge.builder(
                    name,
                    () ->
                        database.dependency().confirmOutage()
                            ? Double.NaN
                            : figure.apply(table.backlog()))
                .register(meters));
  }

  @Operation(summary = "What waits for the broker, and the oldest messages that it refuses")
  @GetMapping("/api/v1/admin/outbox")
  OutboxState outbox() {
    return new OutboxState(table.backlog(), table.oldestRefused());
  }

  record OutboxState(OutboxTable.Backlog backlog, List<OutboxTable.Refused> refused) {}
}
