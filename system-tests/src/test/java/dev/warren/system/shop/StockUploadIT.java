package dev.warren.system.shop;

import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Samples.json;
import static dev.warren.system.harness.Samples.order;
import static dev.warren.system.harness.Samples.unique;
import static dev.warren.system.harness.Shop.ORDERS;
import static dev.warren.system.harness.Shop.SANDBOX;
import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.launcher.Http;
import dev.warren.system.harness.PlacedOrder;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class StockUploadIT {
  private final Http csv = ORDERS.api().with("Content-Type", "text/csv");
  private final String sku = "00" + unique();

  @Test
  void aFileAsASpreadsheetSavesItIsRead() {
    String file =
        "\uFEFFStock on Monday;;\r\n\r\nName;ON HAND;Sku\r\n\"Lantern; red\";12;%s\r\n;;\r\n"
            .formatted(sku);

    assertThat(csv.put("/api/v1/stock", file).expect(200).json().path("updated").asInt()).isOne();

    assertThat(ORDERS.stockOf(sku)).isEqualTo("12 0 12");
  }

  @Test
  void aFaultNamesItsRowAndNothingChanges() {
    ORDERS.setStock(sku, 5);

    JsonNode problem =
        csv.put("/api/v1/stock", "sku;onHand\n%s;9\n\nB;1.200\nC;-1\n".formatted(sku))
            .expect(400)
            .json();

    assertThat(problem.path("errors").valueStream().map(fault -> fault.path("field").asString()))
        .containsExactly("row 4.onHand", "row 5.onHand");
    assertThat(ORDERS.stockOf(sku)).isEqualTo("5 0 5");
  }

  @Test
  void aSkuThatHasLostItsLeadingZerosIsRefused() {
    String number = String.valueOf(System.nanoTime());
    ORDERS.setStock("00" + number, 5);

    assertThat(csv.put("/api/v1/stock", "sku,onHand\n" + number + ",0").expect(400).text())
        .contains("row 2.sku", "leading zeros");
  }

  @Test
  void whatHasShippedSinceTheCountIsSubtractedAndAnOlderCountIsPassedOver() {
    ORDERS.setStock(sku, 10);
    var order = PlacedOrder.decided(ORDERS, order(address(), sku, 6));
    order.ship("before", 1, 1).expect(200);
    Instant counted = SANDBOX.now();
    order.ship("after", 1, 2).expect(200);

    for (int repeat = 0; repeat < 2; repeat++) {
      csv.put("/api/v1/stock?asOf=" + counted, "sku,onHand\n" + sku + ",20").expect(200);
      assertThat(ORDERS.stockOf(sku)).isEqualTo("18 3 15");
    }

    var older =
        csv.put("/api/v1/stock?asOf=" + counted.minusSeconds(60), "sku,onHand\n" + sku + ",99");
    assertThat(older.expect(200).json()).isEqualTo(json("{'updated': 0, 'outdated': 1}"));
    csv.put("/api/v1/stock?asOf=" + counted.plusSeconds(3600), "sku,onHand\n" + sku + ",99")
        .expect(422);
    assertThat(ORDERS.stockOf(sku)).isEqualTo("18 3 15");
  }

  @Test
  void theMorningsExportDoesNotUndoACountMadeSince() {
    ORDERS.setStock(sku, 0);

    csv.put("/api/v1/stock?asOf=" + Instant.now().minusSeconds(3600), "sku,onHand\n" + sku + ",20")
        .expect(200);

    assertThat(ORDERS.stockOf(sku)).isEqualTo("0 0 0");
  }

  @Test
  void theFirstCountOfASkuIsNotSoldAgain() {
    PlacedOrder.decided(ORDERS, order(address(), sku, 6));

    ORDERS.setStock(sku, 10);

    assertThat(ORDERS.stockOf(sku)).isEqualTo("10 6 4");
  }

  @Test
  void aHundredThousandRowsLoadWhileOrdersForThemAreDecided() {
    String file =
        IntStream.range(0, 100_000)
            .mapToObj(row -> sku + "-" + row + "\t" + (1000 + row))
            .collect(Collectors.joining("\r\n", "SKU\tOn hand\r\n", ""));
    String email = address();

    var upload = CompletableFuture.supplyAsync(() -> csv.put("/api/v1/stock", file));
    int placed = 0;
    do {
      assertThat(ORDERS.decide(order(email, sku + "-99999", 1)).path("status").asString())
          .isEqualTo("CONFIRMED");
      placed++;
    } while (!upload.isDone());

    assertThat(upload.join().expect(200).json().path("updated").asInt()).isEqualTo(100_000);
    assertThat(ORDERS.stockOf(sku + "-99999")).isEqualTo("100999 %d %d", placed, 100_999 - placed);
  }
}
