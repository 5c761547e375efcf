package dev.warren.order.intake;

import dev.warren.messages.order.NewOrder;
import dev.warren.order.book.Order;
import dev.warren.order.book.OrderStatus;
import dev.warren.order.processing.Decisions;
import dev.warren.order.processing.Pace;
import dev.warren.runtime.Correlation;
import dev.warren.runtime.http.Idempotency;
import dev.warren.runtime.http.JsonBodies;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.enums.ParameterIn;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.Collections;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Controller;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.bind.annotation.PostMapping;

@Tag(name = "Orders")
@Controller
class PlaceOrderController {
  private static final String PREFER = "Prefer";
  private static final int MAX_BYTES_CHECKED_IN_BATCH = 16 << 10;
  private static final int MAX_WAIT_SECONDS = 25;
  private static final Pattern WAIT =
      Pattern.compile("(?:^|,)\\s*wait\\s*=\\s*\"?(\\d{1,9})", Pattern.CASE_INSENSITIVE);
  private static final String EXAMPLE =
      """
      {"customer": {"email": "ada@example.com", "name": "Ada"}, "currency": "GBP",
       "paymentTerms": "invoice",
       "lines": [{"sku": "85123A", "name": "Heart lantern", "quantity": 6, "unitPrice": "2.55"}]}
      """;

  private final JsonBodies bodies;
  private final OrderCheck check;
  private final Intake intake;
  private final Decisions decisions;
  private final Pace pace;

  PlaceOrderController(
      JsonBodies bodies, OrderCheck check, Intake intake, Decisions decisions, Pace pace) {
    this.pace = pace;
    this.bodies = bodies;
    this.check = check;
    this.intake = intake;
    this.decisions = decisions;
  }

  /** Returns the answer, or a future of it, so that a caller who waits holds no thread. */
  @Operation(
      summary = "Place an order",
      parameters = {
        @Parameter(
            name = Idempotency.HEADER,
            in = ParameterIn.HEADER,
            description = "The same key and content give the same order",
            schema = @Schema(type = "string")),
        @Parameter(
            name = PREFER,
            in = ParameterIn.HEADER,
            description = "wait=5 waits up to 5 seconds for the stock decision",
            schema = @Schema(type = "string"))
      },
      requestBody =
          @RequestBody(
              required = true,
              content =
                  @Content(
                      mediaType = MediaType.APPLICATION_JSON_VALUE,
                      schema = @Schema(implementation = NewOrder.class),
                      examples = @ExampleObject(EXAMPLE))))
  @ApiResponse(
      responseCode = "202",
      description = "The order is committed",
      content = @Content(schema = @Schema(implementation = Order.class)))
  @PostMapping(
      path = "/api/v1/orders",
      consumes = {MediaType.APPLICATION_JSON_VALUE, "application/*+json"})
  Object place(HttpServletRequest request) {
    Supplier<Candidate> candidate = candidateOf(request);
    pace.awaitTurn();
    Accepted accepted = intake.place(candidate);
    Duration wait = waitOf(String.join(",", Collections.list(request.getHeaders(PREFER))));
    return wait.isZero() || accepted.order().status() != OrderStatus.PLACED
        ? accepted
        : decisions.await(accepted.order(), wait).thenApply(Accepted::of);
  }

  private Supplier<Candidate> candidateOf(HttpServletRequest request) {
    JsonBodies.Body<NewOrder> body = bodies.take(request, NewOrder.class);
    String key = request.getHeader(Idempotency.HEADER);
    Correlation correlation = Correlation.current();
    Supplier<Candidate> checking =
        () ->
            check.admit(
                body.parse(),
                details -> key == null ? null : Idempotency.of(key, details),
                correlation);
    // A large order would hold up its batch, and a bad one must not use up a turn.
    return body.size() > MAX_BYTES_CHECKED_IN_BATCH || pace.isBehind()
        ? SingletonSupplier.of(checking.get())
        : SingletonSupplier.of(checking);
  }

  /** RFC 7240 has a server ignore a preference that it does not understand. */
  private static Duration waitOf(String prefer) {
    Matcher wait = WAIT.matcher(prefer);
    return Duration.ofSeconds(
        wait.find() ? Math.min(Integer.parseInt(wait.group(1)), MAX_WAIT_SECONDS) : 0);
  }
}
