package dev.warren.order.stock;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.validation.Validator;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StockFileTest {
  private static final Validator VALIDATOR =
      jakarta.validation.Validation.buildDefaultValidatorFactory().getValidator();
  private static final List<StockCount> COUNTS =
      List.of(new StockCount("00123", 5), new StockCount("Bébé 2", 1200));

  private static Upload read(byte[] file, Charset stated) {
    var upload = new Upload(VALIDATOR);
    StockFile.read(file, stated, upload);
    return upload;
  }

  private static List<StockCount> read(String text) {
    return read(text.getBytes(UTF_8), UTF_8).counts();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sku,onHand\n00123,5\nBébé 2,1200",
        "\uFEFFSKU;On Hand\r\n00123;5\r\nBébé 2;1200\r\n\r\n",
        "on_hand\tnote\tSku\r5\t\t00123\r1200\t\"a\tb\"\tBébé 2\r",
        "sku|ON-HAND\n00123|5\nBébé 2|1200\n",
        "Stock of \"Main\", 3 Jan;;\n;;\nname;sku;onHand\n\"a;\nb\";00123;5,0\n;;\n\nc;Bébé 2;1.200,00\n;;\n",
        "sep=;\n\"sku\";\"onHand\"\n\"00123\";\"5\"\n\"Bébé 2\";\"1\u00a0200\"\n",
        "sku, onHand\n 00123\u00a0, \"5.00\"\nBe\u0301be\u0301 2, \"1,200.0\"\n",
        "sku,onHand\n=\"00123\",５,\nBébé 2,1'200,\n",
        "name,sku,onHand\nLamps,,\na,00123,5\nb,Bébé 2,1200\nAll,,1205\n",
        "sku,onHand,note\n00123,5\nBébé 2,1200\nTotal,1205\n"
      })
  void aFileAsPeopleSaveItReadsLikeACleanOne(String text) {
    assertThat(read(text)).isEqualTo(COUNTS);
  }

  @Test
  void theCharsetComesFromTheMarkOrTheCaller() {
    String text = "sku\tonHand\n00123\t5\nBébé 2\t1200\n";
    Charset windows = Charset.forName("windows-1252");

    assertThat(
            read(("\uFEFF" + text).getBytes(java.nio.charset.StandardCharsets.UTF_16LE), UTF_8)
                .counts())
        .isEqualTo(COUNTS);
    assertThat(read(text.getBytes(windows), windows).counts()).isEqualTo(COUNTS);
    assertThatThrownBy(() -> read(text.getBytes(windows), UTF_8))
        .hasMessageContaining("row 3.sku is not UTF-8");
    assertThat(read("sku,onHand,name\nA,1,Bébé".getBytes(windows), UTF_8).counts())
        .containsExactly(new StockCount("A", 1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "A,\"1,200\"   # row 4.onHand is \"1,200\", which may be thousands or decimals",
        "A,1.000       # row 4.onHand is \"1.000\", which may be",
        "A,1,200       # row 4 has more cells than the header",
        "A,1,          # row 4 has more cells than the header",
        "A,2.5         # row 4.onHand is \"2.5\"; it must be a whole number",
        "A,1.200.0     # row 4.onHand is \"1.200.0\"; it must be a whole number",
        "A,-3          # row 4.onHand is \"-3\"",
        "A,1E+3        # row 4.onHand is \"1E+3\"",
        "A,9999999999999 # row 4.onHand must be less than",
        "A,            # row 4.onHand is empty",
        ",7            # row 4.sku must not be blank",
        "Z,2           # row 4.sku is also at row 3",
        "Total,8       # row 4.sku is \"Total\", but its count is not the sum",
        "5.01235E+12,1 # row 4.sku is 5.01235E+12, a long number",
        "\"A,1         # row 4 has a quoted value that does not end"
      })
  void aDoubtfulRowIsNamedAsASpreadsheetNumbersIt(String row, String message) {
    assertThatThrownBy(() -> read("sku,onHand\n\nZ,7\n" + row + "\nY,1\n"))
        .hasMessageContaining(message);
  }

  @Test
  void aFileWithNoUsableHeaderOrNoRowsIsRefused() {
    assertThatThrownBy(() -> read("sku,quantity\nA,1"))
        .hasMessageContaining("names the columns sku and onHand");
    assertThatThrownBy(() -> read("sku,onHand,On hand\nA,1,2"))
        .hasMessageContaining("row 1 has two columns");
    assertThatThrownBy(() -> read("sku,onHand\n")).hasMessageContaining("has no rows");
  }

  @ParameterizedTest
  @ValueSource(strings = {"123", "123.0", "'00123", "0123"})
  void aSkuThatASpreadsheetHasRewrittenIsRefusedUnlessBothAreListed(String written) {
    Upload lost = read(("sku,onHand\n" + written + ",1").getBytes(UTF_8), UTF_8);
    Upload both = read(("sku,onHand\n" + written + ",1\n00123,2").getBytes(UTF_8), UTF_8);

    lost.requireNumbersKept(Set.of("00123"));
    both.requireNumbersKept(Set.of("00123"));

    assertThatThrownBy(lost::counts).hasMessageContaining("row 2.sku is 00123 as a spreadsheet");
    assertThat(both.counts()).hasSize(2);
  }

  @Test
  void cellsThatHaveSlippedAreRefused() {
    assertThatThrownBy(() -> read("sku\tname\tonHand\nA\t\"Lantern\t1\nB\tRuler 12\"\t900"))
        .hasMessageContaining("row 2 has a quoted value");
    assertThatThrownBy(() -> read("sku,onHand,note\nA,1,200,\nB,5,"))
        .hasMessageContaining("row 2 has more cells");
    assertThat(read("sku,name,onHand\nA,\"Red, white,\nblue\",1")).hasSize(1);
  }

  @Property(seed = "43", tries = 300)
  void whateverASpreadsheetWritesIsReadBack(@ForAll long seed) {
    var random = new Random(seed);
    Supplier<String> awkward =
        () ->
            random
                .ints(random.nextInt(6), 0, 9)
                .mapToObj(index -> "0,;|\"' éx".substring(index, index + 1))
                .collect(joining());
    CSVFormat format =
        CSVFormat.EXCEL.builder().setDelimiter(",;\t".charAt(random.nextInt(3))).get();
    var text =
        new StringBuilder(
            format.format("Stock " + awkward.get())
                + "\r\n"
                + format.format("Note", "OnHand", "SKU")
                + "\r\n");
    var counts = new ArrayList<StockCount>();
    for (int row = 0; row < 5; row++) {
      var count = new StockCount("0" + awkward.get() + "#" + row, random.nextInt(2_000_000));
      counts.add(count);
      // A note that holds what looks like a whole row, count and all, is refused.
      String note = (awkward.get() + "\n" + awkward.get()).replace('0', 'o');
      text.append(format.format(note, count.onHand(), count.sku())).append("\r\n");
    }
    assertThat(read(text.toString())).isEqualTo(counts);
  }
}
