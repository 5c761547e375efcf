package dev.warren.order.stock;

import static java.util.Objects.requireNonNullElse;

import dev.warren.runtime.http.Problem;
import dev.warren.runtime.json.FieldFault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.springframework.http.HttpStatus;

/**
 * A CSV file as spreadsheets save it: finds the separator and the header, and passes on the two
 * cells that matter of each row below.
 */
final class Sheet {
  private static final char[] SEPARATORS = {',', ';', '\t', '|'};
  private static final int MAX_ROWS_ABOVE_HEADER = 50;
  private static final int MAX_COLUMNS = 2000;
  private static final Pattern NOT_A_LETTER = Pattern.compile("[^\\p{L}\\p{N}]");

  private static final Pattern DIGITS = Pattern.compile("\\d+");

  private Sheet() {}

  static void read(String text, Consumer<Row> rows) {
    for (char separator : SEPARATORS) {
      CSVFormat format =
          CSVFormat.DEFAULT
              .builder()
              .setDelimiter(separator)
              .setIgnoreEmptyLines(false)
              .setIgnoreSurroundingSpaces(true)
              .get();
      try (CSVParser parser = CSVParser.parse(text, format)) {
        Optional<Header> header = findHeader(parser.iterator(), separator);
        if (header.isPresent()) {
          readRows(parser, header.get(), rows);
          return;
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    throw Problem.of(
        HttpStatus.BAD_REQUEST,
        FieldFault.BODY,
        "must be CSV with a header that names the columns sku and onHand, within its first "
            + MAX_ROWS_ABOVE_HEADER
            + " rows");
  }

  private static Optional<Header> findHeader(Iterator<CSVRecord> records, char separator) {
    try {
      for (int row = 0; row < MAX_ROWS_ABOVE_HEADER && records.hasNext(); row++) {
        CSVRecord record = records.next();
        List<String> names = record.stream().limit(MAX_COLUMNS).map(Sheet::nameOf).toList();
        if (names.contains("sku") && names.contains("onhand")) {
          return Optional.of(
              new Header(
                  separator,
                  only("sku", names, record),
                  only("onhand", names, record),
                  record.size()));
        }
      }
    } catch (UncheckedIOException _) {
      // Quotes do not pair up under the wrong separator.
    }
    return Optional.empty();
  }

  private static void readRows(CSVParser parser, Header header, Consumer<Row> rows) {
    CSVRecord first = null;
    try {
      for (CSVRecord record : parser) {
        if (record.stream().allMatch(String::isBlank)) {
          continue;
        }
        if (IntStream.range(0, record.size())
            .anyMatch(column -> holdsRows(record.get(column), column, header))) {
          throw unclosedQuote(record.getRecordNumber());
        }
        first = requireNonNullElse(first, record);
        // A separator inside a value moves the cells after it. One that ends every row moves none.
        CSVRecord wider = record.size() < first.size() ? first : record;
        if (wider.size() > header.width()
            && (record.size() != first.size()
                || !record.stream().skip(header.width()).allMatch(String::isBlank))) {
          throw Problem.of(
              HttpStatus.BAD_REQUEST,
              placeOf(wider.getRecordNumber()),
              "has more cells than the header; put quotes around a value that holds the separator");
        }
        rows.accept(
            new Row(
                placeOf(record.getRecordNumber()),
                cell(record, header.sku()),
                cell(record, header.onHand())));
      }
    } catch (UncheckedIOException _) {
      throw unclosedQuote(parser.getRecordNumber() + 1);
    }
  }

  /** Two stray quotes make one cell of the rows between them, counts and all. */
  private static boolean holdsRows(String cell, int column, Header header) {
    if (cell.indexOf(header.separator()) < 0) {
      return false;
    }
    List<String[]> lines =
        cell.lines().map(line -> line.split("[" + header.separator() + "]", -1)).toList();
    if (lines.size() < 2 || column + lines.getFirst().length != header.width()) {
      return false;
    }
    String[] withCount = lines.get(header.onHand() > column ? 0 : 1);
    int place = header.onHand() > column ? header.onHand() - column : header.onHand();
    return place < withCount.length && DIGITS.matcher(withCount[place].strip()).matches();
  }

  private static Problem unclosedQuote(long row) {
    return Problem.of(
        HttpStatus.BAD_REQUEST, placeOf(row), "has a quoted value that does not end with its cell");
  }

  private static int only(String name, List<String> names, CSVRecord header) {
    if (names.indexOf(name) != names.lastIndexOf(name)) {
      throw Problem.of(
          HttpStatus.BAD_REQUEST,
          placeOf(header.getRecordNumber()),
          "has two columns named " + name + "; rename one");
    }
    return names.indexOf(name);
  }

  private static String nameOf(String cell) {
    return NOT_A_LETTER
        .matcher(Normalizer.normalize(cell, Normalizer.Form.NFKC))
        .replaceAll("")
        .toLowerCase(Locale.ROOT);
  }

  private static String cell(CSVRecord record, int column) {
    return column < record.size() ? record.get(column) : "";
  }

  private static String placeOf(long row) {
    return "row " + row;
  }

  /**
   * One row that is not empty.
   *
   * @param place its number as a spreadsheet shows it, as in {@code row 4}
   */
  record Row(String place, String sku, String onHand) {}

  private record Header(char separator, int sku, int onHand, int width) {}
}
