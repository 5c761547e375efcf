package dev.warren.launcher.drill;

/** Something that the drill does to Warren. Its action returns once the cause is gone again. */
record Fault(String name, Runnable action, Runnable onceResumed) {
  Fault(String name, Runnable action) {
    this(name, action, () -> {});
  }
}
