package dev.warren.order.book;

import dev.warren.messages.value.Text;
import dev.warren.runtime.database.Filter;
import dev.warren.runtime.http.Page;
import dev.warren.runtime.http.PathIds;
import dev.warren.runtime.http.Problem;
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

@Tag(name = "Orders")
@RestController
class OrderQueryController {
  private final Orders orders;

  OrderQueryController(Orders orders) {
    this.orders = orders;
  }

  @Operation(summary = "Read an order")
  @GetMapping("/api/v1/orders/{id}")
  Order read(@PathVariable String id) {
    return orders.find(PathIds.parse(id, "order")).orElseThrow(() -> Problem.notFound("order"));
  }

  @Operation(summary = "Search orders, newest first")
  @GetMapping("/api/v1/orders")
  Page<Order> search(
      @RequestParam @Nullable OrderStatus status,
      @RequestParam Balance.@Nullable Status paymentStatus,
      @RequestParam @Text(max = 300) @Nullable String reference,
      @RequestParam @Text(max = 300) @Nullable String email,
      @RequestParam @Nullable UUID cursor,
      @RequestParam(defaultValue = Page.DEFAULT_LIMIT) @Min(1) @Max(Page.MAX_LIMIT) int limit) {
    var filter =
        new Filter()
            .is("status", status)
            .is("payment_status", paymentStatus)
            .and("reference = ?", reference == null ? null : reference.strip())
            .and("email_key = ?", email == null ? null : Order.emailKey(email))
            .and("id < ?::uuid", cursor);
    return orders.search(filter, limit);
  }
}
