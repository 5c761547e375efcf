package dev.warren.notification.compose;

import static java.nio.charset.StandardCharsets.UTF_8;

import freemarker.core.TemplateClassResolver;
import freemarker.template.Configuration;
import freemarker.template.TemplateException;
import freemarker.template.TemplateExceptionHandler;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Locale;
import java.util.Map;

/** Renders {@code templates/<name>/}. In {@code .ftlh} files every value is escaped for HTML. */
final class Templates {
  private final Configuration freemarker = new Configuration(Configuration.VERSION_2_3_34);

  Templates() {
    freemarker.setClassForTemplateLoading(Templates.class, "/templates");
    freemarker.setDefaultEncoding(UTF_8.name());
    freemarker.setLocale(Locale.UK);
    freemarker.setLocalizedLookup(false);
    freemarker.setTemplateUpdateDelayMilliseconds(Long.MAX_VALUE);
    freemarker.setTemplateExceptionHandler(TemplateExceptionHandler.RETHROW_HANDLER);
    freemarker.setLogTemplateExceptions(false);
    freemarker.setNewBuiltinClassResolver(TemplateClassResolver.ALLOWS_NOTHING_RESOLVER);
  }

  String render(String template, String file, Map<String, Object> variables) {
    var out = new StringWriter();
    try {
      freemarker.getTemplate(template + "/" + file).process(variables, out);
    } catch (IOException | TemplateException e) {
      throw new IllegalStateException("Cannot render " + template + "/" + file, e);
    }
    return out.toString().strip();
  }
}
