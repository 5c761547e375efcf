package dev.warren.runtime.database;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns a batch into one array for each column, so that one statement writes it with {@code
 * unnest}. Values go as text; the statement casts them, as in {@code ?::uuid[]}.
 */
public final class Columns {
  private Columns() {}

  public static <T> @Nullable String[] of(
      Collection<T> rows, Function<T, ? extends @Nullable Object> column) {
    var values = new String[rows.size()];
    int index = 0;
    for (T row : rows) {
      Object value = column.apply(row);
      values[index++] = value == null ? null : value.toString();
    }
    return values;
  }

  public static @Nullable String[] of(Collection<?> values) {
    return of(values, value -> value);
  }

  /** Reads a time that may be absent. */
  public static @Nullable Instant instant(ResultSet row, String column) throws SQLException {
    OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
    return time == null ? null : time.toInstant();
  }
}
