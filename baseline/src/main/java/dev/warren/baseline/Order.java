package dev.warren.baseline;

import java.math.BigDecimal;
import java.util.List;
import java.util.UUID;
import org.springframework.modulith.events.Externalized;

/** A request's body. Its records are public for FreeMarker. */
public record Order(Customer customer, List<Line> lines) {
  /** Who gets the mail. */
  public record Customer(String email, String name) {}

  /** So many of one SKU. */
  public record Line(String sku, int quantity, BigDecimal unitPrice) {}

  @Externalized(BaselineApplication.EXCHANGE + "::" + BaselineApplication.PLACED)
  record Placed(UUID id, Order order) {}

  @Externalized(BaselineApplication.EXCHANGE + "::" + BaselineApplication.CONFIRMED)
  record Confirmed(UUID id, Order order) {}
}
