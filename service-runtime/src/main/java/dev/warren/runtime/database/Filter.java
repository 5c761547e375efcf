package dev.warren.runtime.database;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code where} clause of a search, made of those conditions that were given a value. */
public final class Filter {
  private final List<String> conditions = new ArrayList<>(List.of("true"));
  private final List<Object> values = new ArrayList<>();

  /** Adds a condition with one {@code ?}, unless the value is absent. */
  public Filter and(String condition, @Nullable Object value) {
    if (value != null) {
      conditions.add(condition);
      values.add(value.toString());
    }
    return this;
  }

  /** Spells the value out, because how rare it is decides the plan. */
  public Filter is(String column, @Nullable Enum<?> value) {
    if (value != null) {
      conditions.add(column + " = '" + value.name() + "'");
    }
    return this;
  }

  public String sql() {
    return String.join(" and ", conditions);
  }

  public List<Object> values() {
    return List.copyOf(values);
  }
}
