package dev.warren.runtime.work;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Runs work on a batch and, if it fails, on each half, so that only the guilty items fail. */
public final class Bisection {
  private Bisection() {}

  /**
   * Returns one result for each item, in order.
   *
   * @param work takes effect wholly or not at all, or is safe to repeat
   * @param blameless gives a result for the whole batch if no item can be at fault for a failure,
   *     as in an outage
   * @param guilty gives the result for an item that failed alone
   */
  public static <I, O> List<O> run(
      List<I> batch,
      Function<List<I>, List<O>> work,
      Function<Throwable, Optional<O>> blameless,
      BiFunction<I, Throwable, O> guilty) {
    try {
      List<O> results = work.apply(batch);
      if (results.size() != batch.size()) {
        throw new IllegalStateException(results.size() + " results for " + batch.size() + " items");
      }
      return results;
    } catch (Exception | Error failure) {
      Optional<O> shared = blameless.apply(failure);
      if (shared.isPresent()) {
        return Collections.nCopies(batch.size(), shared.get());
      }
      if (batch.size() == 1) {
        return List.of(guilty.apply(batch.getFirst(), failure));
      }
      int middle = batch.size() / 2;
      var results = new ArrayList<>(run(batch.subList(0, middle), work, blameless, guilty));
      results.addAll(run(batch.subList(middle, batch.size()), work, blameless, guilty));
      return Collections.unmodifiableList(results);
    }
  }
}
