package dev.warren.runtime.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.warren.messages.value.Amount;
import dev.warren.runtime.ServiceName;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.ObjectSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Currency;
import java.util.Iterator;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.annotation.Bean;
import tools.jackson.databind.node.ObjectNode;

/** Describes the service's API from its controllers and records. */
@AutoConfiguration
class OpenApiConfiguration {
  private static final String KEY = "key";

  @Bean
  OpenAPI openApi(ServiceName service) {
    SpringDocUtils.getConfig()
        .replaceWithSchema(
            Amount.class,
            new StringSchema()
                .example("2.55")
                .description("An exact decimal; a number is read too"))
        .replaceWithSchema(Currency.class, new StringSchema().example("GBP"))
        .replaceWithSchema(ObjectNode.class, new ObjectSchema());
    var bearer = new SecurityScheme().type(SecurityScheme.Type.HTTP).scheme("bearer");
    var info =
        new Info()
            .title("Warren " + service.value())
            .version("v1")
            .description("Errors are RFC 9457 problem documents; `errors` names each bad field.");
    return new OpenAPI()
        .info(info)
        .components(new Components().addSecuritySchemes(KEY, bearer))
        .addSecurityItem(new SecurityRequirement().addList(KEY));
  }

  @Bean
  ModelConverter requiredFields() {
    return new RequiredFields();
  }

  /** Marks as required what the JSON reader requires: every component that is not nullable. */
  private static final class RequiredFields implements ModelConverter {
    @Override
    public @Nullable Schema<?> resolve(
        AnnotatedType type, ModelConverterContext context, Iterator<ModelConverter> chain) {
      Schema<?> schema = chain.hasNext() ? chain.next().resolve(type, context, chain) : null;
      Class<?> raw =
          io.swagger.v3.core.util.Json.mapper().constructType(type.getType()).getRawClass();
      Schema<?> model = context.getDefinedModels().get(raw.getSimpleName());
      if (raw.isRecord() && model != null && model.getProperties() != null) {
        Arrays.stream(raw.getRecordComponents()).forEach(component -> describe(component, model));
      }
      return schema;
    }

    private static void describe(RecordComponent component, Schema<?> model) {
      String name = component.getName();
      boolean listed = model.getRequired() != null && model.getRequired().contains(name);
      if (model.getProperties().containsKey(name)
          && !listed
          && !component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
        model.addRequiredItem(name);
      }
      Schema<?> property = model.getProperties().get(name);
      // Such a field is written even when it is null.
      if (component.getAccessor().isAnnotationPresent(JsonInclude.class)
          && property != null
          && property.get$ref() != null) {
        model.addProperty(
            name,
            new JsonSchema()
                .addOneOfItem(property)
                .addOneOfItem(new JsonSchema().types(Set.of("null"))));
      }
    }
  }
}
