package dev.warren.runtime.json;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.warren.messages.value.Amount;
import java.time.Instant;
import java.util.Currency;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.std.ToStringSerializer;
import tools.jackson.databind.type.LogicalType;
import tools.jackson.module.blackbird.BlackbirdModule;

/** Warren's two JSON mappers. */
public final class Json {
  static final int MAX_DEPTH = 32;
  private static final int MAX_TOKENS = 2_000_000;

  /** For messages and stored documents, which a later release may have added fields to. */
  public static final JsonMapper TOLERANT =
      builder(2 * MAX_DEPTH).disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES).build();

  private Json() {}

  /** For requests, where an unknown field is a typo that must not pass unnoticed. */
  public static JsonMapper.Builder strict() {
    return strict(MAX_DEPTH);
  }

  static JsonMapper.Builder strict(int maxDepth) {
    return builder(maxDepth)
        .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
        .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION);
  }

  private static JsonMapper.Builder builder(int maxDepth) {
    var limits =
        StreamReadConstraints.builder().maxNestingDepth(maxDepth).maxTokenCount(MAX_TOKENS);
    return JsonMapper.builder(JsonFactory.builder().streamReadConstraints(limits.build()).build())
        .annotationIntrospector(new RequiredUnlessNullable())
        .addModule(new BlackbirdModule())
        .addModule(
            new SimpleModule()
                // The same as its @JsonValue, without the reflection.
                .addSerializer(Amount.class, ToStringSerializer.instance)
                .addDeserializer(Instant.class, new InstantReader())
                .addDeserializer(Currency.class, new CurrencyReader())
                .addDeserializer(
                    int.class, new WholeNumberReader<>(Integer.class, Integer::valueOf))
                .addDeserializer(long.class, new WholeNumberReader<>(Long.class, Long::valueOf)))
        .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
        .changeDefaultPropertyInclusion(all -> all.withValueInclusion(JsonInclude.Include.NON_NULL))
        .enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
        .enable(EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
        .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
        .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
        .withCoercionConfig(
            LogicalType.Textual,
            text ->
                text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                    .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                    .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail));
  }
}
