package dev.warren.runtime.http;

import dev.warren.messages.value.TextRule;
import dev.warren.runtime.json.Json;
import org.springframework.http.HttpStatus;
import tools.jackson.databind.JsonNode;

/** Checks a part of a request whose shape is the caller's own. */
public final class FreeJson {
  private FreeJson() {}

  /** Throws the {@link Problem} unless it can be stored and read again, and keeps to the size. */
  public static void check(String field, JsonNode value, int maxKibibytes) {
    if (!isStorable(value)) {
      throw Problem.of(
          HttpStatus.BAD_REQUEST,
          field,
          "must not contain NUL, broken Unicode or a number out of range");
    }
    if (Json.TOLERANT.writeValueAsBytes(value).length > maxKibibytes << 10) {
      throw Problem.of(
          HttpStatus.BAD_REQUEST, field, "must be at most " + maxKibibytes + " KiB of JSON");
    }
  }

  private static boolean isStorable(JsonNode node) {
    if (node.isString()) {
      return TextRule.isStorable(node.stringValue());
    }
    if (node.isNumber()) {
      // Whoever reads it later must be able to hold the number.
      return Math.abs((long) node.decimalValue().scale()) <= 400
          && node.decimalValue().precision() <= 400;
    }
    return node.propertyNames().stream().allMatch(TextRule::isStorable)
        && node.valueStream().allMatch(FreeJson::isStorable);
  }
}
