package dev.warren.launcher;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The settings from the environment and, below it, from {@code .env}. Empty counts as unset. */
public record Settings(Map<String, String> values) {
  private static final Pattern LINE =
      Pattern.compile(
          """
          (?:export\\s+)? (?<name>\\w+) \\s*=\\s*
          (?: '(?<single>[^']*)' | "(?<double>(?:[^"\\\\]|\\\\.)*)" | (?<bare>(?!['"]).*?) )
          (?: \\s*(?<=\\s)\\#.* )?
          """,
          Pattern.COMMENTS);

  static Settings read(Path dotEnv, Map<String, String> environment) throws IOException {
    var values = new HashMap<String, String>();
    List<String> lines = Files.exists(dotEnv) ? Files.readAllLines(dotEnv) : List.of();
    for (int number = 0; number < lines.size(); number++) {
      String line = lines.get(number).replace("\uFEFF", "").strip();
      Matcher setting = LINE.matcher(line);
      if (setting.matches()) {
        values.put(setting.group("name"), valueOf(setting));
      } else if (!line.isEmpty() && !line.startsWith("#")) {
        throw new LaunchException("Line " + (number + 1) + " of .env is not NAME=value");
      }
    }
    values.putAll(environment);
    values.values().removeIf(String::isEmpty);
    return new Settings(values);
  }

  public Optional<String> get(String name) {
    return Optional.ofNullable(values.get(name));
  }

  private static String valueOf(Matcher setting) {
    String doubleQuoted = setting.group("double");
    return doubleQuoted != null
        ? doubleQuoted.replaceAll("\\\\([\"\\\\$])", "$1")
        : requireNonNullElse(setting.group("single"), setting.group("bare"));
  }
}
