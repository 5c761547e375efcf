package dev.warren.launcher.drill;

import dev.warren.launcher.LaunchException;
import java.util.HashMap;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What follows {@code ./run drill}.
 *
 * @param orders at least so many are placed; the load goes on for as long as the faults do
 * @param rate orders a second
 */
record Options(long seed, int orders, int faults, int rate, boolean cluster) {
  static final int MAX_ORDERS = 500_000;

  private static final Pattern NUMBER = Pattern.compile("--(seed|orders|faults|rate)=(\\d{1,9})");

  static Options parse(List<String> arguments) {
    var numbers = new HashMap<String, Integer>();
    for (String argument : arguments) {
      Matcher number = NUMBER.matcher(argument);
      if (number.matches()) {
        numbers.put(number.group(1), Integer.valueOf(number.group(2)));
      } else if (!argument.equals("--cluster")) {
        throw new LaunchException(
            "The drill takes --seed=N, --orders=N, --faults=N, --rate=N and --cluster; not "
                + argument);
      }
    }
    var options =
        new Options(
            numbers.getOrDefault("seed", 1),
            numbers.getOrDefault("orders", 20_000),
            numbers.getOrDefault("faults", 23),
            numbers.getOrDefault("rate", 200),
            arguments.contains("--cluster"));
    if (options.orders > MAX_ORDERS
        || options.faults > 200
        || options.rate < 1
        || options.rate > 10_000) {
      throw new LaunchException(
          "The drill takes up to "
              + MAX_ORDERS
              + " orders, 200 faults, and a rate from 1 to 10000");
    }
    return options;
  }
}
