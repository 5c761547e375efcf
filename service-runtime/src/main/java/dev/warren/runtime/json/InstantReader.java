package dev.warren.runtime.json;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;

/** Reads only ISO 8601 times with a zone: a bare number could be seconds or milliseconds. */
final class InstantReader extends ValueDeserializer<Instant> {
  @Override
  public Instant deserialize(JsonParser parser, DeserializationContext context) {
    try {
      return OffsetDateTime.parse(parser.getString()).toInstant();
    } catch (DateTimeParseException e) {
      return context.reportInputMismatch(Instant.class, "not a time with a zone");
    }
  }
}
