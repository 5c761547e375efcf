package dev.warren.order.stock;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.warren.messages.order.OrderLine;
import dev.warren.messages.value.Text;
import dev.warren.runtime.database.Database;
import dev.warren.runtime.database.Filter;
import dev.warren.runtime.http.MaxBody;
import dev.warren.runtime.http.Page;
import dev.warren.runtime.http.Problem;
import dev.warren.runtime.http.TextCursor;
import dev.warren.runtime.json.FieldFault;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Validator;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Stock")
@RestController
class StockController {
  private static final int MAX_KIBIBYTES = 32 << 10;
  private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);
  private static final String SUMMARY =
      "Set what is on hand, all or nothing; other SKUs stay as they are";
  private static final String AS_OF =
      "When the goods were counted; what has shipped since is subtracted";

  private final Counts counts;
  private final Database database;
  private final Validator validator;
  private final Clock clock;

  StockController(Counts counts, Database database, Validator validator, Clock clock) {
    this.counts = counts;
    this.database = database;
    this.validator = validator;
    this.clock = clock;
  }

  @Operation(summary = SUMMARY, operationId = "setStock")
  @PutMapping(path = "/api/v1/stock", consumes = MediaType.APPLICATION_JSON_VALUE)
  StockUpdate setFromJson(
      @RequestBody @MaxBody(kibibytes = MAX_KIBIBYTES) List<@Nullable StockCount> entries,
      @Parameter(description = AS_OF) @RequestParam @Nullable Instant asOf) {
    var upload = new Upload(validator);
    for (int index = 0; index < entries.size(); index++) {
      StockCount count = entries.get(index);
      if (count == null) {
        upload.refuse(FieldFault.wrongType("[" + index + "]", StockCount.class));
      } else {
        upload.add("[" + index + "]", count);
      }
    }
    return set(upload.counts(), asOf);
  }

  /** Windows calls a CSV file an Excel one. */
  @Operation(summary = SUMMARY, operationId = "setStock")
  @PutMapping(
      path = "/api/v1/stock",
      consumes = {
        "text/csv",
        "text/tab-separated-values",
        "text/plain",
        "application/vnd.ms-excel"
      })
  StockUpdate setFromCsv(
      @RequestBody(required = false) @MaxBody(kibibytes = MAX_KIBIBYTES) @Schema(type = "string")
          byte @Nullable [] file,
      @Parameter(hidden = true) @RequestHeader HttpHeaders headers,
      @Parameter(description = AS_OF) @RequestParam @Nullable Instant asOf) {
    var upload = new Upload(validator);
    StockFile.read(
        requireNonNullElse(file, new byte[0]),
        requireNonNullElse(requireNonNull(headers.getContentType()).getCharset(), UTF_8),
        upload);
    upload.requireNumbersKept(counts.numberLike());
    return set(upload.counts(), asOf);
  }

  @Operation(summary = "List tracked SKUs; one that is not listed is always in stock")
  @GetMapping("/api/v1/stock")
  Page<Counts.StockItem> searchStock(
      @RequestParam @Text(max = 300) @Nullable String sku,
      @RequestParam @Text(max = 2000) @Nullable String cursor,
      @RequestParam(defaultValue = Page.DEFAULT_LIMIT) @Min(1) @Max(Page.MAX_LIMIT) int limit) {
    var filter =
        new Filter()
            .and("sku = ?", sku == null ? null : OrderLine.skuOf(sku))
            .and("sku > ?", TextCursor.read(cursor));
    return Page.of(counts.search(filter, limit + 1), limit, item -> TextCursor.of(item.sku()));
  }

  private StockUpdate set(List<StockCount> checked, @Nullable Instant asOf) {
    Instant now = clock.instant();
    if (asOf != null
        && (asOf.isAfter(now.plus(CLOCK_SKEW)) || asOf.isBefore(now.minus(Counts.MEMORY)))) {
      throw Problem.unprocessable(
          "asOf", "must lie within the last " + Counts.MEMORY.toDays() + " days; it is now " + now);
    }
    int outdated = database.inTransaction(() -> counts.set(checked, asOf));
    return new StockUpdate(checked.size() - outdated, outdated);
  }

  /**
   * What an upload did.
   *
   * @param outdated counts that were passed over, because their SKU has one with a later {@code
   *     asOf}
   */
  record StockUpdate(int updated, int outdated) {}
}
