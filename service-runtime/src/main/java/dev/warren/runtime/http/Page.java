package dev.warren.runtime.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One page of a list.
 *
 * @param next the {@code cursor} of the following page, or null on the last
 */
public record Page<T>(
    @Schema(requiredMode = Schema.RequiredMode.REQUIRED) List<T> items,
    @Schema(types = {"string", "null"}) @JsonInclude(JsonInclude.Include.ALWAYS)
        @Nullable String next) {
  public static final String DEFAULT_LIMIT = "50";
  public static final int MAX_LIMIT = 1000;

  /** Makes a page from rows that were fetched with one to spare, to see whether more follow. */
  public static <T> Page<T> of(List<T> rows, int limit, Function<T, Object> cursor) {
    return rows.size() <= limit
        ? new Page<>(rows, null)
        : new Page<>(rows.subList(0, limit), cursor.apply(rows.get(limit - 1)).toString());
  }
}
