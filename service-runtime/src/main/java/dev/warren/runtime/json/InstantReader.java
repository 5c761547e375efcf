package dev.warren.runtime.json;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.Locale;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;

/** Reads only ISO 8601 times with a zone: a bare number could be seconds or milliseconds. */
final class InstantReader extends ValueDeserializer<Instant> {
  private static final DateTimeFormatter FORMAT =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
          .appendPattern("[XXX][X]")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);
  private static final long YEAR_10000_IN_SECONDS = 253_402_300_800L;

  @Override
  public Instant deserialize(JsonParser parser, DeserializationContext context) {
    try {
      // RFC 3339 allows a space for the T, which is how databases and Python print times.
      var time = OffsetDateTime.parse(parser.getString().replace(' ', 'T'), FORMAT);
      // Far beyond that year, a time that was read cannot be written and read again.
      if (Math.abs(time.toEpochSecond()) < YEAR_10000_IN_SECONDS) {
        return time.toInstant();
      }
    } catch (DateTimeParseException _) {
      // Reported below.
    }
    return context.reportInputMismatch(Instant.class, "not a time with a zone");
  }
}
