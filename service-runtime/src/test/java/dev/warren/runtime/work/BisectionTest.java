package dev.warren.runtime.work;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class BisectionTest {
  @Property(seed = "2", tries = 300)
  void failsExactlyTheGuiltyAndAppliesTheRestOnceInOrder(
      @ForAll @IntRange(min = 1, max = 60) int size,
      @ForAll Set<@IntRange(max = 60) Integer> guilty) {
    List<Integer> batch = IntStream.range(0, size).boxed().toList();
    var applied = new ArrayList<Integer>();

    List<String> results =
        Bisection.run(
            batch,
            part -> {
              if (!Collections.disjoint(part, guilty)) {
                throw new IllegalStateException();
              }
              applied.addAll(part);
              return part.stream().map(item -> "done " + item).toList();
            },
            _ -> Optional.empty(),
            (item, _) -> "failed " + item);

    assertThat(results)
        .isEqualTo(
            batch.stream().map(i -> (guilty.contains(i) ? "failed " : "done ") + i).toList());
    assertThat(applied).isEqualTo(batch.stream().filter(i -> !guilty.contains(i)).toList());
  }

  @Test
  void doesNotSplitABatchThatNoItemIsAtFaultFor() {
    var calls = new AtomicInteger();

    List<String> results =
        Bisection.run(
            List.of(1, 2, 3),
            _ -> {
              throw new IllegalStateException("outage " + calls.incrementAndGet());
            },
            _ -> Optional.of("later"),
            (_, _) -> "failed");

    assertThat(results).containsExactly("later", "later", "later");
    assertThat(calls).hasValue(1);
  }
}
