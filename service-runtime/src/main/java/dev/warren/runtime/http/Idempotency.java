package dev.warren.runtime.http;

import dev.warren.messages.value.Amount;
import dev.warren.runtime.Sha256;
import dev.warren.runtime.json.Json;
import java.util.regex.Pattern;
import org.springframework.http.HttpStatus;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/**
 * A request's {@code Idempotency-Key}, and the fingerprint of its content. Fingerprints are stored,
 * so the same content must give the same one in every release.
 *
 * @param field what the request calls its key
 */
public record Idempotency(String field, String key, String fingerprint) {
  public static final String HEADER = "Idempotency-Key";
  private static final Pattern KEY = Pattern.compile("[\\x20-\\x7E]{1,255}");

  /** Blind to the order of fields, to absent ones, and to how an amount is spelled. */
  private static final JsonMapper CANONICAL =
      Json.TOLERANT
          .rebuild()
          .addModule(
              new SimpleModule("canonical").addSerializer(Amount.class, new ShortestAmount()))
          .enable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
          .disable(MapperFeature.SORT_CREATOR_PROPERTIES_FIRST)
          .enable(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
          .build();

  public static Idempotency of(String header, Record content) {
    boolean quoted = header.length() >= 2 && header.startsWith("\"") && header.endsWith("\"");
    String key = quoted ? header.substring(1, header.length() - 1) : header;
    return of(HEADER, key, content);
  }

  public static Idempotency of(String field, String key, Record content) {
    if (!KEY.matcher(key).matches()) {
      throw Problem.of(
          HttpStatus.BAD_REQUEST, field, "must be 1 to 255 printable ASCII characters");
    }
    return new Idempotency(field, key, Sha256.of(CANONICAL.writeValueAsString(content)));
  }

  /** Throws unless the request that first used the key had this content too. */
  public void requireSameAs(String firstFingerprint) {
    if (!fingerprint.equals(firstFingerprint)) {
      throw Problem.unprocessable(field, "was already used for a request with other content");
    }
  }

  private static final class ShortestAmount extends ValueSerializer<Amount> {
    @Override
    public void serialize(Amount amount, JsonGenerator json, SerializationContext context) {
      json.writeString(amount.value().stripTrailingZeros().toPlainString());
    }
  }
}
