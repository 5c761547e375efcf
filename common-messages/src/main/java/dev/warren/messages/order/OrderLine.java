package dev.warren.messages.order;

import dev.warren.messages.value.Amount;
import dev.warren.messages.value.Text;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** So many of one SKU at one price. */
public record OrderLine(
    @Text(max = OrderLine.MAX_SKU_LENGTH, blank = false) String sku,
    @Text(max = 500) @Nullable String name,
    @Min(1) @Max(1_000_000) int quantity,
    Amount unitPrice) {

  public static final int MAX_SKU_LENGTH = 200;

  public OrderLine {
    // A stray space would make a tracked SKU look untracked, and so oversell it.
    sku = sku.strip();
  }

  /** The sum of the lines, not rounded. */
  public static BigDecimal exactTotal(List<OrderLine> lines) {
    return lines.stream().map(line -> line.exactTotal()).reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  /** Quantity times price, not rounded. */
  public BigDecimal exactTotal() {
    return unitPrice.value().multiply(BigDecimal.valueOf(quantity));
  }
}
