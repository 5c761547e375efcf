package dev.warren.order.stock;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.warren.messages.value.Text;
import dev.warren.messages.value.TextRule;
import dev.warren.runtime.database.Database;
import dev.warren.runtime.database.Filter;
import dev.warren.runtime.http.MaxBody;
import dev.warren.runtime.http.Page;
import dev.warren.runtime.http.Problem;
import dev.warren.runtime.json.FieldFault;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Validator;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Stock")
@RestController
class StockController {
  private static final int MAX_ROWS = 200_000;

  private final Stock stock;
  private final Database database;
  private final Validator validator;

  StockController(Stock stock, Database database, Validator validator) {
    this.stock = stock;
    this.database = database;
    this.validator = validator;
  }

  @Operation(summary = "Set what is on hand, all or nothing; other SKUs stay as they are")
  @PutMapping("/api/v1/stock")
  StockUpdate set(@RequestBody @MaxBody(kibibytes = 16 << 10) List<@Nullable StockCount> counts) {
    List<StockCount> checked = check(counts);
    return new StockUpdate(database.inTransaction(() -> stock.set(checked)));
  }

  @Operation(summary = "List tracked SKUs; one that is not listed is always in stock")
  @GetMapping("/api/v1/stock")
  Page<Stock.StockItem> search(
      @RequestParam @Text(max = 300) @Nullable String sku,
      @RequestParam @Text(max = 2000) @Nullable String cursor,
      @RequestParam(defaultValue = Page.DEFAULT_LIMIT) @Min(1) @Max(Page.MAX_LIMIT) int limit) {
    var filter =
        new Filter()
            .and("sku = ?", sku == null ? null : sku.strip())
            .and("sku > ?", cursor == null ? null : skuOf(cursor));
    return Page.of(stock.search(filter, limit + 1), limit, item -> cursorOf(item.sku()));
  }

  private List<StockCount> check(List<@Nullable StockCount> counts) {
    if (counts.size() > MAX_ROWS) {
      throw Problem.of(
          HttpStatus.BAD_REQUEST, FieldFault.BODY, "must have at most " + MAX_ROWS + " entries");
    }
    var checked = new ArrayList<StockCount>();
    var faults = new ArrayList<FieldFault>();
    var firstRows = new HashMap<String, Integer>();
    for (int row = 0; row < counts.size() && faults.size() < Problem.MAX_FAULTS; row++) {
      String path = "[" + row + "]";
      StockCount count = counts.get(row);
      if (count == null) {
        faults.add(FieldFault.wrongType(path, StockCount.class));
        continue;
      }
      validator.validate(count).forEach(each -> faults.add(FieldFault.of(path + ".", each)));
      Integer first = firstRows.putIfAbsent(count.sku(), row);
      if (first != null) {
        faults.add(new FieldFault(path + ".sku", "is also at [" + first + "]; send each SKU once"));
      }
      checked.add(count);
    }
    if (!faults.isEmpty()) {
      throw Problem.of(HttpStatus.BAD_REQUEST, faults);
    }
    return checked;
  }

  /** Encoded, so that a caller can put it into a URL as it is. */
  private static String cursorOf(String sku) {
    return HexFormat.of().formatHex(sku.getBytes(UTF_8));
  }

  private static String skuOf(String cursor) {
    try {
      String sku = new String(HexFormat.of().parseHex(cursor), UTF_8);
      if (!TextRule.isOneLine(sku)) {
        throw new IllegalArgumentException();
      }
      return sku;
    } catch (IllegalArgumentException e) {
      throw Problem.of(HttpStatus.BAD_REQUEST, "cursor", "must be the next of an earlier page");
    }
  }

  record StockUpdate(int updated) {}
}
