package dev.warren.order.stock;

import dev.warren.messages.order.OrderLine;
import dev.warren.messages.value.Text;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;

/** How many of a SKU the warehouse holds, reserved or not. */
record StockCount(
    @Text(max = OrderLine.MAX_SKU_LENGTH, blank = false) String sku,
    @Min(0) @Max(1_000_000_000_000L) long onHand) {
  StockCount {
    sku = OrderLine.skuOf(sku);
  }
}
