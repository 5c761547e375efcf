package dev.warren.order.stock;

import static java.util.Objects.requireNonNullElse;

import dev.warren.messages.order.OrderLine;
import dev.warren.runtime.http.Problem;
import dev.warren.runtime.json.FieldFault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.springframework.http.HttpStatus;

/**
 * Reads a stock file into an upload. It never guesses: a row that could mean two things is refused.
 */
final class StockFile {
  /** How exports keep a spreadsheet from taking 00123 for a number. */
  private static final Pattern TEXT_FORMULA = Pattern.compile("=\"(.*)\"");

  private static final Pattern ROUNDED_NUMBER = Pattern.compile("\\d([.,]\\d+)?[Ee]\\+\\d+");
  private static final Pattern SUM_LABEL =
      Pattern.compile("(?i)((grand |sub-?)?totals?|sum|summe|gesamt(summe|ergebnis)?):?");

  private final Upload upload;
  private int counted;
  private long sum;

  private StockFile(Upload upload) {
    this.upload = upload;
  }

  /** A byte-order mark names the charset, and else the caller does. */
  static void read(byte[] bytes, Charset stated, Upload upload) {
    var file = new StockFile(upload);
    Sheet.read(decode(bytes, stated), file::add);
    if (upload.counts().isEmpty()) {
      throw Problem.of(HttpStatus.BAD_REQUEST, FieldFault.BODY, "has no rows below its header");
    }
  }

  private static String decode(byte[] bytes, Charset stated) {
    try (var in =
        BOMInputStream.builder()
            .setByteArray(bytes)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()) {
      return new String(
          in.readAllBytes(),
          Charset.forName(requireNonNullElse(in.getBOMCharsetName(), stated.name())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void add(Sheet.Row row) {

    Matcher formula = TEXT_FORMULA.matcher(row.sku());
    String sku = OrderLine.skuOf(formula.matches() ? formula.group(1) : row.sku());
    if (sku.isEmpty() && row.onHand().isBlank()) {
      // A heading or a remark, in another column.
      return;
    }
    long onHand;
    try {
      onHand = CountCell.read(row.onHand());
    } catch (IllegalArgumentException e) {
      upload.refuse(new FieldFault(row.place() + ".onHand", String.valueOf(e.getMessage())));
      return;
    }
    boolean labelledAsSum = SUM_LABEL.matcher(sku).matches();
    // An unlabelled row under a single count is as likely one that has lost its SKU.
    if (onHand == sum && (labelledAsSum ? counted > 0 : sku.isEmpty() && counted > 1)) {
      return;
    }
    faultOf(sku, labelledAsSum)
        .ifPresentOrElse(
            fault -> upload.refuse(new FieldFault(row.place() + ".sku", fault)),
            () -> upload.add(row.place(), new StockCount(sku, onHand)));
    counted++;
    sum += onHand;
  }

  private static Optional<String> faultOf(String sku, boolean labelledAsSum) {
    if (labelledAsSum) {
      return Optional.of(
          "is \""
              + sku
              + "\", but its count is not the sum of the rows above; remove the row or, if it is a SKU, send it as JSON");
    }
    if (sku.indexOf('\uFFFD') >= 0) {
      return Optional.of(
          "is not UTF-8; save the file as that, or name its charset, as in text/csv; charset=windows-1252");
    }
    if (ROUNDED_NUMBER.matcher(sku).matches()) {
      return Optional.of(
          "is "
              + sku
              + ", a long number that a spreadsheet has rounded; format the column as text");
    }
    return Optional.empty();
  }
}
