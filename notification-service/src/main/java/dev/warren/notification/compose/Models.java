package dev.warren.notification.compose;

import freemarker.template.Configuration;
import freemarker.template.SimpleCollection;
import freemarker.template.SimpleNumber;
import freemarker.template.SimpleObjectWrapper;
import freemarker.template.SimpleScalar;
import freemarker.template.SimpleSequence;
import freemarker.template.TemplateCollectionModel;
import freemarker.template.TemplateHashModelEx;
import freemarker.template.TemplateModel;
import freemarker.template.TemplateModelException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/**
 * Shows variables to a template as they would read from JSON: a record is its fields and no more.
 * Each value is converted once, where FreeMarker's usual wrapper does so at every use.
 */
final class Models extends SimpleObjectWrapper {
  private static final ClassValue<Method[]> ACCESSORS =
      new ClassValue<>() {
        @Override
        protected Method[] computeValue(Class<?> type) {
          Method[] accessors =
              Arrays.stream(type.getRecordComponents())
                  .map(RecordComponent::getAccessor)
                  .toArray(Method[]::new);
          Method.setAccessible(accessors, true);
          return accessors;
        }
      };

  Models() {
    super(Configuration.VERSION_2_3_34);
  }

  @Override
  public @Nullable TemplateModel wrap(@Nullable Object value) throws TemplateModelException {
    return switch (value) {
      case String text -> new SimpleScalar(text);
      case SimpleScalar text -> text;
      case Number number -> new SimpleNumber(number);
      case Record record -> new Fields(record);
      case List<?> items -> new SimpleSequence(items, this);
      case null, default -> super.wrap(value);
    };
  }

  private final class Fields implements TemplateHashModelEx {
    private final Method[] accessors;
    private final @Nullable TemplateModel[] values;

    Fields(Record record) throws TemplateModelException {
      accessors = ACCESSORS.get(record.getClass());
      values = new TemplateModel[accessors.length];
      for (int i = 0; i < values.length; i++) {
        Object value = ReflectionUtils.invokeMethod(accessors[i], record);
        values[i] = value == null ? null : wrap(value);
      }
    }

    @Override
    public @Nullable TemplateModel get(String name) {
      for (int i = 0; i < values.length; i++) {
        if (accessors[i].getName().equals(name)) {
          return values[i];
        }
      }
      return null;
    }

    @Override
    public boolean isEmpty() {
      return size() == 0;
    }

    @Override
    public int size() {
      return (int) present().count();
    }

    @Override
    public TemplateCollectionModel keys() {
      return new SimpleCollection(
          present().mapToObj(i -> accessors[i].getName()).toList(), Models.this);
    }

    @Override
    public TemplateCollectionModel values() {
      return new SimpleCollection(present().mapToObj(i -> values[i]).toList(), Models.this);
    }

    private IntStream present() {
      return IntStream.range(0, values.length).filter(i -> values[i] != null);
    }
  }
}
