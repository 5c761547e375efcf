package dev.warren.order.processing;

import dev.warren.runtime.http.PathIds;
import dev.warren.runtime.http.Problem;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Orders")
@RestController
class ProcessController {
  private final Processing processing;

  ProcessController(Processing processing) {
    this.processing = processing;
  }

  @Operation(summary = "Start a HELD order, or try a REJECTED one again; harmless on any other")
  @PostMapping("/api/v1/order/process/{orderId}")
  ResponseEntity<String> process(@PathVariable String orderId) {
    if (!processing.release(PathIds.parse(orderId, "order"))) {
      throw Problem.notFound("order");
    }
    return ResponseEntity.ok()
        .contentType(MediaType.TEXT_PLAIN)
        .body("Order processed successfully");
  }
}
