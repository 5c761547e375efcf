package dev.warren.order.intake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.messages.order.OrderDetails;
import dev.warren.order.book.Order;
import dev.warren.order.life.Lifecycle;
import dev.warren.runtime.json.Json;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import tools.jackson.core.StreamReadFeature;

class AcceptedTest {
  private static final String DETAILS =
      """
      {"reference": "{\\"}", "customer": {"email": "zoe@example.com", "name": "Zoë"},
       "currency": "GBP", "paymentTerms": "upfront", "total": "15.30", "metadata": {"id": {}},
       "lines": [{"sku": "85123A", "quantity": 6, "unitPrice": "2.55"}]}
      """;

  @Test
  void theAnswerReadsLikeTheOrderAnywhereElse() {
    Order order =
        Lifecycle.open(Json.TOLERANT.readValue(DETAILS, OrderDetails.class), Instant.EPOCH);

    var answer =
        Json.TOLERANT
            .reader()
            .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .readTree(Accepted.of(order).json());

    assertThat(answer).isEqualTo(Json.TOLERANT.readTree(Json.TOLERANT.writeValueAsString(order)));
  }
}
