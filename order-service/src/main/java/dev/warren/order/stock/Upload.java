package dev.warren.order.stock;

import dev.warren.runtime.http.Problem;
import dev.warren.runtime.json.FieldFault;
import jakarta.validation.Validator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.http.HttpStatus;

/** Gathers the counts of one upload, or else what is wrong with them, whatever its format. */
final class Upload {
  private static final int MAX_ROWS = 200_000;
  private static final Pattern NUMBER = Pattern.compile("'?0*(\\d+)([.,]0+)?");

  private final Validator validator;
  private final List<StockCount> counts = new ArrayList<>();
  private final Map<String, String> places = new HashMap<>();
  private final List<FieldFault> faults = new ArrayList<>();

  Upload(Validator validator) {
    this.validator = validator;
  }

  /** Adds a count that stands at a place such as {@code [3]} or {@code row 4}. */
  void add(String place, StockCount count) {
    if (counts.size() == MAX_ROWS) {
      throw Problem.of(
          HttpStatus.BAD_REQUEST, FieldFault.BODY, "must have at most " + MAX_ROWS + " entries");
    }
    validator.validate(count).forEach(each -> refuse(FieldFault.of(place + ".", each)));
    String first = places.putIfAbsent(count.sku(), place);
    if (first != null) {
      refuse(new FieldFault(place + ".sku", "is also at " + first + "; send each SKU once"));
    }
    counts.add(count);
  }

  /** Notes a fault. The upload ends when a problem document can hold no more of them. */
  void refuse(FieldFault fault) {
    faults.add(fault);
    if (faults.size() == Problem.MAX_FAULTS) {
      throw Problem.of(HttpStatus.BAD_REQUEST, faults);
    }
  }

  /**
   * Refuses a 123, 123.0 or '00123 in place of a known 00123, which would go on selling at its old
   * count.
   */
  void requireNumbersKept(Set<String> known) {
    var unlisted = new HashMap<String, String>();
    known.stream()
        .filter(sku -> !places.containsKey(sku))
        .forEach(sku -> unlisted.put(numberOf(sku), sku));
    for (StockCount count : counts) {
      String sku = count.sku();
      String meant = unlisted.isEmpty() || known.contains(sku) ? null : unlisted.get(numberOf(sku));
      // No spreadsheet adds zeros in front.
      if (meant != null && !sku.matches("0+" + Pattern.quote(meant))) {
        refuse(
            new FieldFault(
                places.get(sku) + ".sku",
                "is "
                    + meant
                    + " as a spreadsheet rewrites it, such as without leading zeros. Format the column as text or, if these are two SKUs, list both"));
      }
    }
  }

  /** Throws the {@link Problem} if anything was wrong. */
  List<StockCount> counts() {
    if (!faults.isEmpty()) {
      throw Problem.of(HttpStatus.BAD_REQUEST, faults);
    }
    return counts;
  }

  private static String numberOf(String sku) {
    Matcher number = NUMBER.matcher(sku);
    return number.matches() ? number.group(1) : sku;
  }
}
