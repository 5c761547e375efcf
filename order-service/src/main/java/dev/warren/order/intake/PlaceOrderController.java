package dev.warren.order.intake;

import static java.util.Objects.requireNonNullElse;

import dev.warren.messages.order.NewOrder;
import dev.warren.messages.order.OrderDetails;
import dev.warren.order.book.Order;
import dev.warren.order.book.OrderStatus;
import dev.warren.order.processing.Decisions;
import dev.warren.order.processing.Pace;
import dev.warren.runtime.http.Idempotency;
import dev.warren.runtime.json.Json;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Orders")
@RestController
class PlaceOrderController {
  private static final int MAX_WAIT_SECONDS = 25;
  private static final Pattern WAIT =
      Pattern.compile("(?:^|,)\\s*wait\\s*=\\s*\"?(\\d{1,9})", Pattern.CASE_INSENSITIVE);
  private static final String EXAMPLE =
      """
      {"customer": {"email": "ada@example.com", "name": "Ada"}, "currency": "GBP",
       "paymentTerms": "invoice",
       "lines": [{"sku": "85123A", "name": "Heart lantern", "quantity": 6, "unitPrice": "2.55"}]}
      """;

  private final OrderCheck check;
  private final Intake intake;
  private final Decisions decisions;
  private final Pace pace;

  PlaceOrderController(OrderCheck check, Intake intake, Decisions decisions, Pace pace) {
    this.pace = pace;
    this.check = check;
    this.intake = intake;
    this.decisions = decisions;
  }

  /** Returns the answer, or a future of it, so that a caller who waits holds no thread. */
  @Operation(
      summary = "Place an order",
      requestBody =
          @io.swagger.v3.oas.annotations.parameters.RequestBody(
              content = @Content(examples = @ExampleObject(EXAMPLE))))
  @ApiResponse(
      responseCode = "202",
      description = "The order is committed",
      content = @Content(schema = @Schema(implementation = Order.class)))
  @PostMapping("/api/v1/orders")
  Object place(
      @RequestBody NewOrder request,
      @Parameter(description = "The same key and content give the same order")
          @RequestHeader(name = Idempotency.HEADER, required = false)
          @Nullable String key,
      @Parameter(description = "wait=5 waits up to 5 seconds for the stock decision")
          @RequestHeader(name = "Prefer", required = false)
          @Nullable String prefer) {
    OrderDetails details = check.accept(request);
    pace.awaitTurn();
    Order order = intake.place(details, key == null ? null : Idempotency.of(key, details));
    Duration wait = waitOf(prefer);
    return wait.isZero() || order.status() != OrderStatus.PLACED
        ? accepted(order)
        : decisions.await(order, wait).thenApply(PlaceOrderController::accepted);
  }

  /** As bytes, so that the answer has a length and leaves in one packet. */
  private static ResponseEntity<byte[]> accepted(Order order) {
    return ResponseEntity.accepted()
        .header(HttpHeaders.LOCATION, "/api/v1/orders/" + order.id())
        .contentType(MediaType.APPLICATION_JSON)
        .body(Json.TOLERANT.writeValueAsBytes(order));
  }

  /** RFC 7240 has a server ignore a preference that it does not understand. */
  private static Duration waitOf(@Nullable String prefer) {
    Matcher wait = WAIT.matcher(requireNonNullElse(prefer, ""));
    return Duration.ofSeconds(
        wait.find() ? Math.min(Integer.parseInt(wait.group(1)), MAX_WAIT_SECONDS) : 0);
  }
}
