package dev.warren.messages.order;

import dev.warren.messages.value.Amount;
import dev.warren.messages.value.Text;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.math.BigDecimal;
import java.text.Normalizer;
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
    sku = skuOf(sku);
  }

  /**
   * The one spelling of a SKU. A stray space, or an accent typed apart from its letter, would make
   * a tracked SKU look untracked, and so oversell it.
   */
  public static String skuOf(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isInvisible(text.charAt(start))) {
      start++;
    }
    while (start < end && isInvisible(text.charAt(end - 1))) {
      end--;
    }
    return Normalizer.normalize(text.substring(start, end), Normalizer.Form.NFC);
  }

  private static boolean isInvisible(char c) {
    return Character.isWhitespace(c)
        || Character.isSpaceChar(c)
        || Character.getType(c) == Character.FORMAT;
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
