package dev.warren.launcher.bench;

import dev.warren.launcher.LaunchException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What follows {@code ./run bench}.
 *
 * @param round about how long each round takes
 * @param orders a file of real orders, one request body on each line
 */
record Options(
    Set<Part> parts, int rounds, Duration round, Duration warmUp, @Nullable Path orders) {
  private static final Pattern NUMBER =
      Pattern.compile("--(rounds|seconds|warm-up)=([1-9]\\d{0,2})");
  private static final String FILE = "--orders=";

  static Options parse(List<String> arguments) {
    var parts = EnumSet.noneOf(Part.class);
    var numbers = new HashMap<String, Integer>();
    Path orders = null;
    for (String argument : arguments) {
      Matcher number = NUMBER.matcher(argument);
      if (number.matches()) {
        numbers.put(number.group(1), Integer.valueOf(number.group(2)));
      } else if (argument.startsWith(FILE)) {
        orders = Path.of(argument.substring(FILE.length()));
      } else {
        parts.add(
            Stream.of(Part.values())
                .filter(part -> part.name().equalsIgnoreCase(argument))
                .findAny()
                .orElseThrow(() ->
                    new LaunchException(
                        "The benchmark takes --rounds=N, --seconds=N, --warm-up=N, --orders=FILE and any of "
                            + Arrays.toString(Part.values()).toLowerCase(Locale.ROOT)
                            + "; not "
                            + argument)));
      }
    }
    if (parts.contains(Part.REAL) && orders == null) {
      throw new LaunchException("The part real needs --orders=FILE");
    }
    return new Options(
        parts.isEmpty() ? EnumSet.complementOf(EnumSet.of(Part.ALONE)) : parts,
        numbers.getOrDefault("rounds", 5),
        Duration.ofSeconds(numbers.getOrDefault("seconds", 10)),
        Duration.ofSeconds(numbers.getOrDefault("warm-up", 60)),
        orders);
  }

  boolean needsBaseline() {
    return parts.stream()
        .anyMatch(EnumSet.of(Part.RATE, Part.HOT, Part.REAL, Part.LATENCY)::contains);
  }

  enum Part {
    ALONE,
    RATE,
    HOT,
    REAL,
    DISTANT,
    LATENCY,
    BACKLOG,
    STORED,
    AFTER,
    LIVE,
    MESSAGES,
    START,
    OVERLOAD
  }
}
