package dev.warren.runtime.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.warren.messages.order.ProcessOrder;
import dev.warren.runtime.Correlation;
import dev.warren.runtime.HopelessMessageException;
import dev.warren.runtime.ServiceName;
import java.util.UUID;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CloudEventTest {
  private static final String ID = "0198f3a0-0000-7000-8000-000000000001";
  private final Function<byte[], CloudEvent<ProcessOrder>> reader =
      CloudEvent.reader(ProcessOrder.class);

  @Test
  void isWrittenAsAStructuredCloudEventWithNoClassName() {
    var event =
        CloudEvent.of(
            new ProcessOrder(UUID.fromString(ID)),
            new ServiceName("order-service"),
            "2027-01-02T03:04:05Z",
            Correlation.of("abc", null));

    assertThat(Json.TOLERANT.readTree(event.toBytes()))
        .isEqualTo(
            Json.TOLERANT.readTree(
                """
                {"specversion": "1.0", "id": "%s", "source": "/warren/order-service",
                 "type": "order.process", "time": "2027-01-02T03:04:05Z", "correlationid": "abc",
                 "data": {"orderId": "%s"}}
                """
                    .formatted(event.id(), ID)));
  }

  @Test
  void readsATypedMessageAndIgnoresFieldsItDoesNotKnow() {

    assertThat(
            read("{'id': '1', 'type': 'order.process', 'new': 1, 'data': {'orderId': '%s', 'new': []}}"
                    .formatted(ID))
                .data())
        .isEqualTo(new ProcessOrder(UUID.fromString(ID)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                                          | body must be one JSON object
          secret                                                      | body is not well-formed JSON
          null                                                        | type must be order.process
          {'id': '1', 'type': 'order.process'}                        | data is required
          {'id': '1', 'type': 'order.process', 'data': {}}            | data.orderId is required
          {'id': '1', 'type': 'order.process', 'data': {'orderId': 'secret'}} | data.orderId must be a UUID
          {'id': '1', 'type': 'secret', 'data': {'orderId': '%s'}}    | type must be order.process
          {'id': '\\u0000', 'type': 'order.process', 'data': {'orderId': '%s'}} | id must be
          """)
  void namesTheFaultOfAnUnreadableMessageAndQuotesNothing(String body, String fault) {
    assertThatThrownBy(() -> read(body.replace("%s", ID)))
        .isInstanceOf(HopelessMessageException.class)
        .hasMessageContaining(fault)
        .hasMessageNotContaining("secret");
  }

  @Property(seed = "3", tries = 500)
  void anyBytesAreHopelessAndNothingWorse(@ForAll byte[] body) {
    assertThatThrownBy(() -> reader.apply(body)).isInstanceOf(HopelessMessageException.class);
  }

  private CloudEvent<ProcessOrder> read(String json) {
    return reader.apply(json.replace('\'', '"').getBytes(UTF_8));
  }
}
