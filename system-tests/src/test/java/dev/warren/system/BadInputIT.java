package dev.warren.system;

import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Samples.order;
import static dev.warren.system.harness.Samples.race;
import static dev.warren.system.harness.Samples.unique;
import static dev.warren.system.harness.Shop.ORDERS;
import static dev.warren.system.harness.Shop.SANDBOX;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.warren.launcher.Http;
import dev.warren.launcher.Service;
import dev.warren.system.harness.Inbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.node.ObjectNode;

class BadInputIT {
  private static final String EMAIL = address();
  private static final String GOOD = order(EMAIL).toString();

  static Stream<Arguments> badOrders() {
    String line = "{\"sku\":\"A\",\"quantity\":1,\"unitPrice\":1},";
    return Stream.of(
        arguments(400, "body", ""),
        arguments(400, "body", "null"),
        arguments(400, "body", "[]"),
        arguments(400, "body", "order, please"),
        arguments(400, "body", GOOD + GOOD),
        arguments(400, "lines[0]", GOOD.substring(0, GOOD.indexOf("\"quantity"))),
        arguments(400, "body", with("'currency':'EUR'")),
        arguments(400, "discuont", with("'discuont':5")),
        arguments(400, "customer.nmae", replace("'name':'Ada'", "'nmae':'Ada'")),
        arguments(400, "currency", replace("'currency':'GBP',", "")),
        arguments(400, "currency", replace("GBP", "POUNDS")),
        arguments(400, "currency", replace("GBP", "XXX")),
        arguments(400, "paymentTerms", replace("invoice", "later")),
        arguments(400, "paymentTerms", replace("'invoice'", "0")),
        arguments(400, "customer.email", replace("'" + EMAIL + "'", "null")),
        arguments(400, "customer.email", replace(EMAIL, "ada")),
        arguments(400, "customer.email", replace(EMAIL, EMAIL + "\\r\\nBcc: bo@example.com")),
        arguments(400, "customer.name", replace("Ada", "Ada\\r\\nBcc: bo@example.com")),
        arguments(400, "customer.name", replace("Ada", "A\\u0000da")),
        arguments(400, "customer.name", replace("Ada", "Ada\\ud800")),
        arguments(400, "customer.name", replace("Ada", "a".repeat(201))),
        arguments(
            400, "shippingAddress.line1", with("'shippingAddress':{'line1':'1 Lane\\nLeeds'}")),
        arguments(400, "reference", with("'reference':536365")),
        arguments(400, "reference", with("'reference':'a\\u0000b'")),
        arguments(400, "hold", with("'hold':'yes'")),
        arguments(400, "payBy", with("'payBy':'2027-01-31 12:00'")),
        arguments(400, "payBy", with("'payBy':1e999999999")),
        arguments(400, "payBy", with("'payBy':{}")),
        arguments(400, "payBy", with("'payBy':'+999999999-12-31T23:59:59-18:00'")),
        arguments(400, "lines", GOOD.replaceAll("\\[.*]", "[]")),
        arguments(400, "lines", GOOD.replaceAll("\\[.*]", "{}")),
        arguments(400, "lines", replace("[", "[" + line.repeat(5000))),
        arguments(400, "lines[0]", replace("[", "[null,")),
        arguments(400, "lines[0].sku", replace("UNTRACKED", " ")),
        arguments(400, "lines[0].quantity", replace("'quantity':6,", "")),
        arguments(400, "lines[0].quantity", replace(":6,", ":0,")),
        arguments(400, "lines[0].quantity", replace(":6,", ":1.5,")),
        arguments(400, "lines[0].quantity", replace(":6,", ":'1.000',")),
        arguments(400, "lines[0].quantity", replace(":6,", ":99999999999,")),
        arguments(400, "lines[0].quantity", replace(":6,", ":1e999999999,")),
        arguments(400, "lines[0].unitPrice", replace("'2.55'", "1e999999999")),
        arguments(400, "lines[0].unitPrice", replace("2.55", "-2.55")),
        arguments(400, "lines[0].unitPrice", replace("2.55", "2.55555")),
        arguments(400, "metadata", with("'metadata':[]")),
        arguments(400, "metadata", with("'metadata':{'a':['\\u0000']}")),
        arguments(400, "metadata", with("'metadata':{'\\u0000':1}")),
        arguments(400, "metadata", with("'metadata':{'a':1e999999999}")),
        arguments(400, "metadata", with("'metadata':{'a':1e99999999999}")),
        arguments(400, "metadata", with("'metadata':{'a':'" + "x".repeat(17_000) + "'}")),
        arguments(400, "metadata", with("'metadata':" + "{'a':".repeat(100_000))),
        arguments(422, "total", with("'total':'15.00'")),
        arguments(422, "discount", with("'discount':'20'")),
        arguments(413, "body", GOOD + " ".repeat(2 << 20)));
  }

  @ParameterizedTest(name = "[{index}] {0} {1}")
  @MethodSource("badOrders")
  void aBadOrderGetsAProblemThatNamesTheFieldAndStoresNothing(
      int status, String field, String body) {
    long before = SANDBOX.count(Service.ORDER, "orders");

    assertProblem(ORDERS.api().post("/api/v1/orders", body), status, field);

    assertThat(SANDBOX.count(Service.ORDER, "orders")).isEqualTo(before);
  }

  @Test
  void badOrdersHurtNoneThatArriveWithThem() {
    List<Arguments> bad = badOrders().toList();
    String email = address();

    race(
        2 * bad.size(),
        number -> {
          Object[] sample = bad.get(number / 2).get();
          return number % 2 == 0
              ? ORDERS.place(order(email))
              : ORDERS.api().post("/api/v1/orders", (String) sample[2]).expect((int) sample[0]);
        });

    await().untilAsserted(() -> assertThat(Inbox.of(email)).hasSize(bad.size()));
  }

  @Test
  void anOrderThatOnlyTheDatabaseRefusesFailsAloneInItsBatch() {
    String email = address();
    JdbcClient database = SANDBOX.database(Service.ORDER);
    database.sql("alter table orders add constraint trap check (reference <> 'trap')").update();

    List<Integer> statuses =
        race(
            60,
            number ->
                ORDERS
                    .api()
                    .post(
                        "/api/v1/orders",
                        order(email).put("reference", number == 30 ? "trap" : unique()).toString())
                    .status());

    database.sql("alter table orders drop constraint trap").update();
    assertThat(statuses.get(30)).isEqualTo(500);
    assertThat(Collections.frequency(statuses, 202)).isEqualTo(59);
    assertThat(ORDERS.process().output())
        .contains("violates check constraint")
        .doesNotContain(email);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anOversizeBodyIsRefusedBeforeItHasEnded(boolean statesItsLength) throws IOException {
    int size = 3 << 20;
    String request =
        "POST /api/v1/orders HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nAuthorization: Bearer "
            + ORDERS.secrets().apiKey()
            + (statesItsLength
                ? "\r\nContent-Length: 1000000000\r\n\r\n{"
                : "\r\nTransfer-Encoding: chunked\r\n\r\n"
                    + Integer.toHexString(2 * size)
                    + "\r\n"
                    + " ".repeat(size));
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), ORDERS.port())) {
      socket.setSoTimeout(30_000);
      socket.getOutputStream().write(request.getBytes(UTF_8));

      assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
          .isEqualTo("HTTP/1.1 413");
    }
  }

  @Test
  void aByteOrderMarkIsFineAndAnotherEncodingIsNamed() {
    String body = order(address()).toString().replace("Ada", "Zoë Young");

    assertThat(ORDERS.place("\uFEFF" + body).at("/customer/name").asString())
        .isEqualTo("Zoë Young");
    var latin1 =
        ORDERS
            .api()
            .send("POST", "/api/v1/orders", HttpRequest.BodyPublishers.ofString(body, ISO_8859_1));
    assertThat(latin1.expect(400).text()).contains("customer.name is not encoded in UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          [1].onHand | {'sku': 'B', 'onHand': -1}
          [1].onHand | {'sku': 'B'}
          [1].onhand | {'sku': 'B', 'onHand': 1, 'onhand': 1}
          [1].sku    | {'sku': 'B\\u0000', 'onHand': 1}
          [1].sku    | {'sku': 'first ', 'onHand': 2}
          [1]        | null
          """)
  void aBadStockRowIsNamedAndNoRowIsApplied(String field, String row) {
    String body = "[{'sku': 'first', 'onHand': 1}, " + row + "]";

    assertProblem(ORDERS.api().put("/api/v1/stock", body.replace('\'', '"')), 400, field);
    assertThat(ORDERS.list("/api/v1/stock?sku=first")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "status, /api/v1/orders?status=LOST",
    "cursor, /api/v1/orders?cursor=x",
    "limit,  /api/v1/orders?limit=0",
    "email,  /api/v1/orders?email=a%00b",
    "query,  /api/v1/orders?email=%ff",
    "cursor, /api/v1/stock?cursor=00"
  })
  void aBadQueryIsNamed(String field, String path) {
    assertProblem(ORDERS.api().get(path), 400, field);
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      value = {"ISO-8859-1, ISO-8859-1", "US-ASCII, UTF-8", "'utf-8', UTF-8", "UTF-16, UTF-16"})
  void aStatedCharsetKeepsTheText(String stated, Charset written) {
    String body = order(address()).toString().replace("Ada", "Zoë");

    var answer =
        ORDERS
            .api()
            .with("Content-Type", "application/json; charset=" + stated)
            .send("POST", "/api/v1/orders", HttpRequest.BodyPublishers.ofString(body, written));

    assertThat(answer.expect(202).json().at("/customer/name").asString()).isEqualTo("Zoë");
  }

  @Test
  void errorsAreTheSameInEveryLanguage() {
    ObjectNode order = order(address());
    order.withObject("/lines/0").put("quantity", 0);
    // A large order is checked on its request's own thread.
    String body = order + " ".repeat(20_000);

    assertThat(
            ORDERS
                .api()
                .with("Accept-Language", "de")
                .post("/api/v1/orders", body)
                .expect(400)
                .text())
        .contains("quantity must be");
  }

  @Test
  void aBadHeaderIsNamed() {
    assertProblem(
        ORDERS.api().with("Idempotency-Key", "k".repeat(256)).post("/api/v1/orders", GOOD),
        400,
        "Idempotency-Key");
    assertThat(
            ORDERS
                .api()
                .with("Content-Type", "text/plain")
                .post("/api/v1/orders", GOOD)
                .expect(415)
                .text())
        .contains("Content-Type");
  }

  private static void assertProblem(Http.Answer answer, int status, String field) {
    assertThat(answer.expect(status).header("Content-Type")).isEqualTo("application/problem+json");
    assertThat(answer.json().at("/errors/0/field").asString()).as(answer.text()).isEqualTo(field);
    assertThat(answer.json().path("detail").asString())
        .startsWith(field)
        .doesNotContain("dev.warren", "java.");
  }

  private static String with(String field) {
    return "{" + field.replace('\'', '"') + "," + GOOD.substring(1);
  }

  private static String replace(String part, String by) {
    return GOOD.replace(part.replace('\'', '"'), by.replace('\'', '"'));
  }
}
