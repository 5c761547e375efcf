package dev.warren.order.life;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.warren.order.book.Order;
import dev.warren.runtime.http.MaxBody;
import dev.warren.runtime.http.PathIds;
import dev.warren.runtime.http.Problem;
import dev.warren.runtime.json.FieldFault;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

@Tag(name = "Orders")
@RestController
class LifeController {
  private final Amendments amendments;
  private final Corrections corrections;

  LifeController(Amendments amendments, Corrections corrections) {
    this.amendments = amendments;
    this.corrections = corrections;
  }

  @Operation(summary = "Start a HELD order, or try a REJECTED one again; harmless on any other")
  @ApiResponse(
      responseCode = "200",
      description = "OK",
      content =
          @Content(
              mediaType = MediaType.TEXT_PLAIN_VALUE,
              schema = @Schema(implementation = String.class)))
  @PostMapping("/api/v1/order/process/{orderId}")
  ResponseEntity<String> process(@PathVariable String orderId) {
    take(orderId, Lifecycle::release);
    return ResponseEntity.ok()
        .contentType(MediaType.TEXT_PLAIN)
        .body("Order processed successfully");
  }

  @Operation(summary = "Record a charge or a refund; a repeat counts once")
  @PostMapping("/api/v1/orders/{id}/payments")
  Order pay(
      @PathVariable String id, @Valid @RequestBody @MaxBody(kibibytes = 16) NewPayment payment) {
    return take(id, (order, now) -> Lifecycle.pay(order, payment, now));
  }

  @Operation(summary = "Record a shipment; a repeat counts once")
  @PostMapping("/api/v1/orders/{id}/shipments")
  Order ship(
      @PathVariable String id, @Valid @RequestBody @MaxBody(kibibytes = 512) NewShipment shipment) {
    return take(id, (order, now) -> Lifecycle.ship(order, shipment, now));
  }

  @Operation(summary = "Cancel what has not shipped, and release its stock")
  @PostMapping("/api/v1/orders/{id}/cancel")
  Order cancel(
      @PathVariable String id,
      @Parameter(hidden = true) @RequestBody(required = false) @MaxBody(kibibytes = 16)
          byte @Nullable [] body) {
    // A caller who names lines means to cancel only those.
    if (body != null && !new String(body, UTF_8).matches("\\s*(\\{\\s*})?\\s*")) {
      throw Problem.of(
          HttpStatus.BAD_REQUEST,
          FieldFault.BODY,
          "must be empty: all that has not shipped is cancelled");
    }
    return take(id, (order, _) -> Lifecycle.cancel(order));
  }

  @Operation(summary = "Correct customer and shippingAddress, with a JSON merge patch")
  @PatchMapping("/api/v1/orders/{id}")
  Order correct(@PathVariable String id, @RequestBody @MaxBody(kibibytes = 32) ObjectNode patch) {
    return take(id, (order, _) -> Lifecycle.correct(order, corrections.patch(order, patch)));
  }

  private Order take(String id, Amendments.Step step) {
    return amendments.take(PathIds.parse(id, "order"), step);
  }
}
