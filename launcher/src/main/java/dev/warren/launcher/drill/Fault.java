package dev.warren.launcher.drill;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Something that the drill does to Warren. Its action returns once the cause is gone again.
 *
 * @param mended what must hold, besides the flow of work, for Warren to have recovered
 * @param sequel is dealt next
 */
record Fault(String name, Runnable action, BooleanSupplier mended, @Nullable Fault sequel) {
  Fault(String name, Runnable action) {
    this(name, action, () -> true, null);
  }

  Fault until(BooleanSupplier condition) {
    return new Fault(name, action, condition, sequel);
  }

  Fault then(Fault next) {
    return new Fault(name, action, mended, next);
  }
}
