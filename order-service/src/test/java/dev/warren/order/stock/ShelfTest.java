package dev.warren.order.stock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.messages.order.OrderLine;
import dev.warren.messages.value.Amount;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class ShelfTest {
  @Provide
  Arbitrary<List<List<OrderLine>>> orders() {
    return Combinators.combine(
            Arbitraries.of("A", "a", "untracked"), Arbitraries.integers().between(1, 5))
        .as((sku, quantity) -> new OrderLine(sku, null, quantity, new Amount(BigDecimal.ONE)))
        .list()
        .ofMinSize(1)
        .ofMaxSize(4)
        .list()
        .ofMaxSize(20);
  }

  @Property(seed = "5", tries = 500)
  void fillsEachOrderWhollyIfAndOnlyIfWhatIsLeftCoversIt(
      @ForAll("orders") List<List<OrderLine>> orders,
      @ForAll @IntRange(min = -2, max = 30) int upper,
      @ForAll @IntRange(max = 30) int lower) {
    Map<String, Long> available = Map.of("A", (long) upper, "a", (long) lower);
    var shelf = new Shelf(available);
    var left = new HashMap<>(available);

    for (List<OrderLine> lines : orders) {
      var after = new HashMap<>(left);
      lines.forEach(
          line -> after.computeIfPresent(line.sku(), (_, count) -> count - line.quantity()));
      Set<String> lacking =
          lines.stream()
              .map(OrderLine::sku)
              .filter(sku -> after.getOrDefault(sku, 0L) < 0)
              .collect(Collectors.toSet());

      var wanted = new HashMap<String, Long>();
      lines.forEach(line -> wanted.merge(line.sku(), (long) line.quantity(), Long::sum));

      assertThat(shelf.take(wanted)).containsExactlyInAnyOrderElementsOf(lacking);
      if (lacking.isEmpty()) {
        left.putAll(after);
      }
    }
  }
}
