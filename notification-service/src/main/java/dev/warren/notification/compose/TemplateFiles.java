package dev.warren.notification.compose;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/**
 * The built-in files and, over them, the shop's. They are read once, so what was checked is what is
 * used.
 */
final class TemplateFiles {
  private static final String BUILT_IN = "/templates/";
  private static final String LOCALE = "(?<locale>[a-z]{2}(_[A-Z]{2})?)";
  private static final Pattern WORDS = Pattern.compile("words_" + LOCALE + "\\.properties");
  private static final Pattern PART = Pattern.compile("parts/[\\w-]+\\.ftlh?");
  private static final Pattern OF_TEMPLATE =
      Pattern.compile(
          "(?<name>[a-z0-9][a-z0-9_-]{0,99})/(example\\.json|(subject|text|(?<html>html))(_"
              + LOCALE
              + ")?\\.ftlh?)");
  private static final Pattern CALL_FOR_WORDS = Pattern.compile("\\bt\\(");
  // Hidden files, editors' copies and notes.
  private static final Pattern PASSED_OVER =
      Pattern.compile("(.*/)?\\..*|.*(~|\\.(md|txt|bak))|(.*/)?Thumbs\\.db");

  private final Map<String, String> sources = new TreeMap<>();
  private final Map<String, Map<String, String>> words = new HashMap<>();
  private final Map<String, Set<String>> translatedFiles = new TreeMap<>();
  private final Set<String> own = new HashSet<>();

  TemplateFiles(String folder) throws IOException {
    for (var resource :
        new PathMatchingResourcePatternResolver()
            .getResources("classpath:" + BUILT_IN + "**/*.*")) {
      String url = resource.getURL().toString();
      add(
          url.substring(url.lastIndexOf(BUILT_IN) + BUILT_IN.length()),
          resource.getContentAsString(UTF_8));
    }
    if (!folder.isBlank()) {
      addAll(Path.of(folder));
    }
  }

  /** The text of each file but those of words, by its path. */
  Map<String, String> sources() {
    return sources;
  }

  Set<String> templates() {
    return translatedFiles.keySet();
  }

  boolean isFromFolder(String template) {
    return own.stream().anyMatch(path -> path.startsWith(template + "/"));
  }

  boolean isOwn(String path) {
    return own.contains(path);
  }

  /** The words of one locale, such as {@code de}, by their keys. */
  Map<String, String> words(String suffix) {
    return words.getOrDefault(suffix, Map.of());
  }

  /**
   * Whether a file of the shop's is written in the shop's language, and takes no words from others.
   */
  boolean hasFixedWords(String path) {
    return own.contains(path)
        && path.matches(".*/(text|html)\\.ftlh?")
        && !CALL_FOR_WORDS.matcher(sources.getOrDefault(path, "")).find();
  }

  /** The locales that a template has a file for or, if it takes words, those of its subject. */
  Set<String> translationsOf(String template) {
    var suffixes = new TreeSet<>(translatedFiles.getOrDefault(template, Set.of()));
    words.keySet().stream()
        .filter(
            _ -> !hasFixedWords(template + "/text.ftl") && !hasFixedWords(template + "/html.ftlh"))
        .filter(suffix -> words(suffix).containsKey(template + ".subject"))
        .forEach(suffixes::add);
    return suffixes;
  }

  private void addAll(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new TemplateFault(
          "MAIL_TEMPLATES names " + folder.toAbsolutePath() + ", which is not a folder");
    }
    try (Stream<Path> files = Files.walk(folder, 3, FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String path = folder.relativize(file).toString().replace('\\', '/');
        if (!PASSED_OVER.matcher(path).matches()) {
          try {
            add(path, Files.readString(file).replace("\uFEFF", ""));
            own.add(path);
          } catch (CharacterCodingException _) {
            throw new TemplateFault(path + " must be saved as UTF-8");
          }
        }
      }
    }
  }

  private void add(String path, String text) throws IOException {
    Matcher ofWords = WORDS.matcher(path);
    Matcher ofTemplate = OF_TEMPLATE.matcher(path);
    if (ofWords.matches()) {
      var read = new Properties();
      read.load(new StringReader(text));
      Map<String, String> known =
          words.computeIfAbsent(ofWords.group("locale"), _ -> new HashMap<>());
      read.stringPropertyNames().forEach(key -> known.put(key, read.getProperty(key)));
    } else if (PART.matcher(path).matches()) {
      sources.put(path, text);
    } else if (ofTemplate.matches()
        && (ofTemplate.group("html") != null) == path.endsWith(".ftlh")) {
      sources.put(path, text);
      Set<String> suffixes =
          translatedFiles.computeIfAbsent(ofTemplate.group("name"), _ -> new HashSet<>());
      Optional.ofNullable(ofTemplate.group("locale")).ifPresent(suffixes::add);
    } else {
      // Left in silence, it would be an override that never takes effect.
      throw new TemplateFault(
          path
              + " is not a name that is read. These are: words_de.properties, parts/*.ftl, parts/*.ftlh and, in a folder with a lower-case name, subject.ftl, text.ftl, html.ftlh and example.json; the first three may end in a locale, as in text_de_AT.ftl");
    }
  }
}
