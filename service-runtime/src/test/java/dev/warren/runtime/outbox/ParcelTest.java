package dev.warren.runtime.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.warren.messages.Route;
import dev.warren.runtime.broker.Outgoing;
import dev.warren.runtime.json.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class ParcelTest {
  @Property(tries = 50, seed = "7")
  void messagesComeOutOfTheirRowsWholeAndInOrder(
      @ForAll @Size(min = 1, max = 60) List<@IntRange(max = 9000) Integer> sizes)
      throws SQLException {
    var messages = new ArrayList<Outgoing>();
    for (int size : sizes) {
      String name = "m" + messages.size();
      messages.add(
          Outgoing.cloudEvent(
              new Route(name + "e", name + "k"),
              name + "i",
              name + "c",
              Json.TOLERANT.writeValueAsBytes(Map.of(name, "é\n".repeat(size)))));
    }

    var read = new ArrayList<Outgoing>();
    for (Parcel parcel : Parcel.pack(messages)) {
      List<Outgoing> inRow = Parcel.read(rowOf(parcel)).messages();
      assertThat(parcel.bodies().length - inRow.get(inRow.size() - 1).body().length)
          .isLessThan(Parcel.OPEN_BYTES);
      read.addAll(inRow);
    }

    assertThat(read)
        .map(ParcelTest::describe)
        .isEqualTo(messages.stream().map(ParcelTest::describe).toList());
  }

  private static String describe(Outgoing message) {
    return message.route() + " " + message.properties() + new String(message.body(), UTF_8);
  }

  private static ResultSet rowOf(Parcel parcel) throws SQLException {
    ResultSet row = mock(ResultSet.class);
    when(row.getString("exchange")).thenReturn(parcel.lines(message -> message.route().exchange()));
    when(row.getString("routing_key")).thenReturn(parcel.lines(message -> message.route().key()));
    when(row.getString("message_id"))
        .thenReturn(parcel.lines(message -> message.properties().getMessageId()));
    when(row.getString("correlation_id"))
        .thenReturn(parcel.lines(message -> message.properties().getCorrelationId()));
    when(row.getBytes("body")).thenReturn(parcel.bodies());
    return row;
  }
}
