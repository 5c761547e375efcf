package dev.warren.notification.compose;

import static java.util.Objects.requireNonNullElse;

import dev.warren.runtime.http.FreeJson;
import dev.warren.runtime.http.Problem;
import dev.warren.runtime.json.FieldFault;
import dev.warren.runtime.json.Json;
import freemarker.cache.MruCacheStorage;
import freemarker.cache.StringTemplateLoader;
import freemarker.core.TemplateClassResolver;
import freemarker.template.Configuration;
import freemarker.template.SimpleHash;
import freemarker.template.Template;
import freemarker.template.TemplateException;
import freemarker.template.TemplateExceptionHandler;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.util.ConcurrentLruCache;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.node.ObjectNode;

/** Renders drafts. In {@code .ftlh} files every value is escaped for HTML. */
@Component
public class Templates {
  /** The variables that every template is given. */
  private static final Set<String> RESERVED = Set.of("shop", "t", "locale");

  private static final int MAX_SUBJECT_LENGTH = 500;
  private static final int MAX_DATA_KIBIBYTES = 256;
  private static final Pattern BREAKS = Pattern.compile("[\\x00-\\x1F\\x7F-\\x9F\\u2028\\u2029]+");

  // Growing a new one takes a quarter of the memory that a mail uses. A StringWriter is slower.
  private static final ThreadLocal<CharArrayWriter> SCRATCH =
      ThreadLocal.withInitial(CharArrayWriter::new);
  private static final int MAX_SCRATCH_KEPT = 32 << 10;

  private final Configuration engine = new Configuration(Configuration.VERSION_2_3_34);
  private final TemplateFiles files;
  private final Map<String, Set<String>> translations = new TreeMap<>();
  private final ConcurrentLruCache<Locale, Map<String, Object>> reserved =
      new ConcurrentLruCache<>(32, this::reservedVariables);
  private final Locale shopLocale;
  private final ZoneId zone;
  private final Map<String, String> shop;

  Templates(TemplateSettings settings, Sender sender, ZoneId zone) throws IOException {
    this.files = new TemplateFiles(settings.templates());
    this.shopLocale = Locales.parse(settings.locale()).orElseThrow();
    this.zone = zone;
    this.shop =
        Map.of(
            "name",
            requireNonNullElse(sender.mailbox().name(), sender.domain()),
            "contact",
            sender.replyMailbox().orElse(sender.mailbox()).address());
    var loader = new StringTemplateLoader();
    files.sources().forEach(loader::putTemplate);
    files.templates().forEach(name -> translations.put(name, files.translationsOf(name)));
    engine.setTemplateLoader(loader);
    engine.setObjectWrapper(new Models());
    engine.setLocale(shopLocale);
    engine.setCacheStorage(new MruCacheStorage(1000, 0));
    engine.setTemplateUpdateDelayMilliseconds(Long.MAX_VALUE);
    engine.setTemplateExceptionHandler(TemplateExceptionHandler.RETHROW_HANDLER);
    engine.setLogTemplateExceptions(false);
    engine.setNewBuiltinClassResolver(TemplateClassResolver.ALLOWS_NOTHING_RESOLVER);
    // Or the customer number 12345 would read 12,345.
    engine.setNumberFormat("c");
    engine.setBooleanFormat("c");
    checkAll();
  }

  /** Renders a draft from a request, or throws the {@link Problem} that says what it lacks. */
  public Rendered rehearse(Draft draft) {
    if (!translations.containsKey(draft.template())) {
      throw Problem.unprocessable("template", "must be one of " + translations.keySet());
    }
    try {
      Rendered mail = render(draft);
      if (mail.subject().isEmpty() || mail.subject().length() > MAX_SUBJECT_LENGTH) {
        throw Problem.unprocessable(
            "data", "must give a subject of 1 to " + MAX_SUBJECT_LENGTH + " characters");
      }
      return mail;
    } catch (TemplateFault e) {
      throw e.asProblem();
    }
  }

  /** The variables in a request's {@code data}, which is checked. */
  public static Map<String, Object> variablesOf(ObjectNode data) {
    FreeJson.check("data", data, MAX_DATA_KIBIBYTES);
    for (String name : RESERVED) {
      if (data.has(name)) {
        throw Problem.unprocessable(
            "data." + name, "is a name that templates are given already; choose another");
      }
    }
    return Draft.variablesOf(data.toString());
  }

  /** The subject alone, for a mail's record. */
  public String subjectOf(Draft draft) {
    Locale locale = localeOf(draft);
    return subject(draft, locale, variables(draft, locale));
  }

  Rendered render(Draft draft) {
    return render(draft, "");
  }

  /** The subject comes from {@link #subjectOf}, or is empty to have it rendered. */
  Rendered render(Draft draft, String subject) {
    Locale locale = localeOf(draft);
    SimpleHash variables = variables(draft, locale);
    Template text = required(draft.template() + "/text.ftl", locale);
    // Mail programs show the HTML, so it must not hide the shop's own text or a translation of it.
    boolean translated = !locale.getLanguage().equals(shopLocale.getLanguage());
    Optional<Template> html =
        load(draft.template() + "/html.ftlh", locale)
            .filter(
                found -> files.isOwn(found.getSourceName()) || !files.isOwn(text.getSourceName()))
            .filter(found -> !(translated && files.hasFixedWords(found.getSourceName())));
    return new Rendered(
        locale.toLanguageTag(),
        subject.isEmpty() ? subject(draft, locale, variables) : subject,
        fill(text, variables),
        html.map(found -> fill(found, variables)).orElse(null));
  }

  List<Listed> list() {
    return translations.entrySet().stream()
        .map(each ->
            new Listed(
                each.getKey(),
                each.getValue().stream().map(suffix -> suffix.replace('_', '-')).toList(),
                files.isFromFolder(each.getKey()),
                exampleOf(each.getKey()).orElse(null)))
        .toList();
  }

  Optional<ObjectNode> exampleOf(String template) {
    try {
      return Optional.ofNullable(files.sources().get(template + "/example.json"))
          .map(json -> Json.TOLERANT.readValue(json, ObjectNode.class));
    } catch (JacksonException e) {
      throw new TemplateFault(template + "/example.json: " + FieldFault.of(e));
    }
  }

  /** Formats follow the text: an English mail with French months would read as a fault. */
  private Locale localeOf(Draft draft) {
    Set<String> known = translations.getOrDefault(draft.template(), Set.of());
    return Locales.parse(draft.locale())
        .filter(wish ->
            Locales.suffixesOf(wish).stream().anyMatch(known::contains)
                || wish.getLanguage().equals(shopLocale.getLanguage()))
        .map(wish ->
            wish.getCountry().isEmpty() && wish.getLanguage().equals(shopLocale.getLanguage())
                ? shopLocale
                : wish)
        .orElse(shopLocale);
  }

  /** Unlike a plain map, this wraps each value once, however often the templates read it. */
  private SimpleHash variables(Draft draft, Locale locale) {
    var variables = new SimpleHash(draft.variables(), engine.getObjectWrapper());
    variables.putAll(reserved.get(locale));
    return variables;
  }

  private Map<String, Object> reservedVariables(Locale locale) {
    var words = new ArrayList<Map<String, String>>();
    for (Locale each : List.of(locale, shopLocale, Locale.ENGLISH)) {
      Locales.suffixesOf(each).forEach(suffix -> words.add(files.words(suffix)));
    }
    var variables = new HashMap<>(new Wording(locale, zone, words).variables());
    variables.put("shop", shop);
    return variables;
  }

  private String subject(Draft draft, Locale locale, SimpleHash variables) {
    return BREAKS
        .matcher(fill(required(draft.template() + "/subject.ftl", locale), variables))
        .replaceAll(" ")
        .strip();
  }

  private Template required(String file, Locale locale) {
    return load(file, locale).orElseThrow(() -> new TemplateFault(file + " is missing"));
  }

  private String fill(Template template, SimpleHash variables) {
    CharArrayWriter out = SCRATCH.get();
    out.reset();
    try {
      template.process(variables, out);
      return out.toString().strip();
    } catch (TemplateException e) {
      throw TemplateFault.of(e, files.sources());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      if (out.size() > MAX_SCRATCH_KEPT) {
        SCRATCH.remove();
      }
    }
  }

  private Optional<Template> load(String file, Locale locale) {
    try {
      return Optional.ofNullable(engine.getTemplate(file, locale, null, null, true, true));
    } catch (IOException e) {
      throw new TemplateFault(String.valueOf(e.getMessage()));
    }
  }

  /** This also spares the first mail, which may be a reset link, the loading of its templates. */
  private void checkAll() {
    files.sources().keySet().stream()
        .filter(path -> !path.endsWith(".json"))
        .forEach(path -> load(path, shopLocale));
    translations.forEach((name, suffixes) -> {
      required(name + "/subject.ftl", shopLocale);
      required(name + "/text.ftl", shopLocale);
      exampleOf(name)
          .ifPresent(example -> {
            check(name, shopLocale.toString(), example);
            suffixes.forEach(suffix -> check(name, suffix, example));
          });
    });
  }

  private void check(String template, String locale, ObjectNode example) {
    try {
      render(new Draft(Mailbox.NOBODY, template, locale, Draft.variablesOf(example.toString())));
    } catch (TemplateFault e) {
      throw new TemplateFault(
          "%s does not work with its example.json in %s: %s"
              .formatted(template, locale, e.getMessage()));
    }
  }

  /** A mail's three parts, and the locale that they are in. */
  public record Rendered(String locale, String subject, String text, @Nullable String html) {}

  /**
   * A template as the API lists it.
   *
   * @param own whether a file of it comes from the shop's folder
   */
  record Listed(String name, List<String> locales, boolean own, @Nullable ObjectNode example) {}
}
