package dev.warren.runtime.outbox;

import dev.warren.messages.Route;
import dev.warren.runtime.broker.Outgoing;
import java.io.ByteArrayOutputStream;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Messages that share a row of the outbox, because a row costs far more than its bytes. Each column
 * has a line for each message; neither a name, an id nor written JSON holds a line break.
 */
record Parcel(List<Outgoing> messages) {
  /** Every message begins within so many bytes of its row's body. */
  static final int OPEN_BYTES = 32 << 10;

  private static final char LINE_BREAK = '\n';

  /** Keeps their order. */
  static List<Parcel> pack(List<Outgoing> messages) {
    var parcels = new ArrayList<Parcel>();
    for (int from = 0, to = 0; from < messages.size(); from = to) {
      for (int bytes = 0; bytes < OPEN_BYTES && to < messages.size(); to++) {
        bytes += messages.get(to).body().length + 1;
      }
      parcels.add(new Parcel(messages.subList(from, to)));
    }
    return parcels;
  }

  static Parcel read(ResultSet row) throws SQLException {
    List<String> exchanges = row.getString("exchange").lines().toList();
    List<String> keys = row.getString("routing_key").lines().toList();
    List<String> ids = row.getString("message_id").lines().toList();
    List<String> correlations = row.getString("correlation_id").lines().toList();
    byte[] bodies = row.getBytes("body");
    var messages = new ArrayList<Outgoing>();
    for (int i = 0, start = 0; i < ids.size(); i++) {
      int end = i == ids.size() - 1 ? bodies.length : start;
      while (end < bodies.length && bodies[end] != LINE_BREAK) {
        end++;
      }
      messages.add(
          Outgoing.cloudEvent(
              new Route(exchanges.get(i), keys.get(i)),
              ids.get(i),
              correlations.get(i),
              Arrays.copyOfRange(bodies, start, end)));
      start = end + 1;
    }
    return new Parcel(messages);
  }

  String lines(Function<Outgoing, String> column) {
    return messages.stream().map(column).collect(Collectors.joining(String.valueOf(LINE_BREAK)));
  }

  byte[] bodies() {
    var all = new ByteArrayOutputStream();
    for (Outgoing message : messages) {
      if (all.size() > 0) {
        all.write(LINE_BREAK);
      }
      all.writeBytes(message.body());
    }
    return all.toByteArray();
  }
}
