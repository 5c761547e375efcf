package dev.warren.launcher.drill;

import java.util.ArrayList;
import java.util.List;

/** The count for one kind of work. */
final class Tally {
  private static final int EXAMPLES_KEPT = 5;

  private final String name;
  private final List<String> examples = new ArrayList<>();
  private long attempted;
  private long accepted;
  private long lost;
  private long doubled;
  private long unexpected;

  Tally(String name) {
    this.name = name;
  }

  static String heading() {
    return "%-14s%11s%10s%7s%9s%12s"
        .formatted("", "attempted", "accepted", "lost", "doubled", "unexpected");
  }

  void count(long attempts, long acceptances) {
    attempted += attempts;
    accepted += acceptances;
  }

  /** Something that must have happened from {@code least} to {@code most} times. */
  void expect(String what, long found, long least, long most) {
    lost += Math.max(0, least - found);
    long surplus = Math.max(0, found - most);
    doubled += most > 0 ? surplus : 0;
    unexpected += most > 0 ? 0 : surplus;
    if ((found < least || found > most) && examples.size() < EXAMPLES_KEPT) {
      examples.add(
          "%s: %s: found %d, expected %s"
              .formatted(name, what, found, least == most ? least : least + " to " + most));
    }
  }

  boolean hasLoss() {
    return lost > 0;
  }

  /** Some of what was wrong; empty if nothing was. */
  List<String> breaches() {
    return examples;
  }

  @Override
  public String toString() {
    return "%-14s%11d%10d%7d%9d%12d"
        .formatted(name, attempted, accepted, lost, doubled, unexpected);
  }
}
