package dev.warren.launcher.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Measurements of one thing. */
final class Sample {
  private final List<Double> values = new ArrayList<>();

  synchronized void add(double value) {
    values.add(value);
  }

  /** The least value that this share of all does not exceed. */
  synchronized double quantile(double share) {
    Collections.sort(values);
    return values.get(Math.max(0, (int) Math.ceil(share * values.size()) - 1));
  }

  double median() {
    return quantile(0.5);
  }

  /** The median, and the range. */
  String format(String number) {
    return String.format(
        Locale.ROOT,
        number + " (" + number + " to " + number + ")",
        median(),
        quantile(0),
        quantile(1));
  }
}
