package dev.warren.runtime.json;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.lang.reflect.Constructor;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedParameter;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;

/**
 * Makes a record's types true of what is read into it: a component that is not {@link Nullable}
 * must be in the JSON, and no list holds a null.
 */
final class RequiredUnlessNullable extends JacksonAnnotationIntrospector {
  @Override
  public JsonSetter.Value findSetterInfo(MapperConfig<?> config, Annotated member) {
    if (member instanceof AnnotatedParameter parameter
        && parameter.getOwner().getAnnotated() instanceof Constructor<?> constructor
        && constructor.getDeclaringClass().isRecord()) {
      var component = constructor.getDeclaringClass().getRecordComponents()[parameter.getIndex()];
      boolean optional = component.getAnnotatedType().isAnnotationPresent(Nullable.class);
      return JsonSetter.Value.construct(optional ? Nulls.SET : Nulls.FAIL, Nulls.FAIL);
    }
    return super.findSetterInfo(config, member);
  }
}
