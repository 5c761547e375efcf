package dev.warren.system.shop;

import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Samples.json;
import static dev.warren.system.harness.Samples.order;
import static dev.warren.system.harness.Samples.unique;
import static dev.warren.system.harness.Shop.NOTIFICATIONS;
import static dev.warren.system.harness.Shop.ORDERS;
import static dev.warren.system.harness.Shop.SANDBOX;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Http;
import dev.warren.system.harness.Inbox;
import dev.warren.system.harness.PlacedOrder;
import dev.warren.system.harness.Queues;
import dev.warren.system.harness.Samples;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class OrderLifeIT {
  private final String email = address();
  private final String sku = unique();
  private final String reference = unique();

  @BeforeEach
  void stockTen() {
    ORDERS.setStock(sku, 10);
  }

  @Test
  void anUpfrontOrderIsConfirmedOnceItsPaymentsCoverIt() {
    var order = place(upfront());
    assertThat(order.standing()).isEqualTo("AWAITING_PAYMENT UNPAID");
    assertThat(ORDERS.stockOf(sku)).isEqualTo("10 6 4");
    order.ship("s1").expect(409);

    order.pay("t1", "failed", "15.30").expect(200);
    order.pay("t1", "captured", "10").expect(200);
    order.pay("t1", "captured", "10.00").expect(200);
    assertThat(order.standing()).isEqualTo("AWAITING_PAYMENT PARTLY_PAID");
    order.pay("t2", "captured", "5.30").expect(200);

    assertThat(order.standing()).isEqualTo("CONFIRMED PAID");
    assertThat(order.read().path("amountPaid").asString()).isEqualTo("15.30");
    assertThat(Inbox.awaitOnly(email).path("Text").asString())
        .contains("Total: £15.30", "Payment: received");
  }

  @Test
  void aPaymentOnARejectedOrderPaysForItWhenItIsTriedAgain() {
    String paid = SANDBOX.queues().subscribe("warren.events", "order.paid");
    ORDERS.setStock(sku, 0);
    var order = place(upfront());
    order.pay("t1", "captured", "15.30").expect(200);
    assertThat(order.standing()).isEqualTo("REJECTED REFUND_DUE");

    ORDERS.setStock(sku, 6);
    ORDERS.api().post("/api/v1/order/process/" + order.id(), "").expect(200);

    await().until(() -> order.standing().equals("CONFIRMED PAID"));
    assertThat(SANDBOX.queues().takeAbout(paid, order.id())).hasSize(1);
  }

  @Test
  void aLateConfirmationIsNotSentAfterTheCancellation() {
    var order = place(invoice().put("hold", true));
    order.cancel().expect(200);
    Inbox.awaitOnly(email);
    ObjectNode late =
        json(Queues.message(
                "order.confirmed", unique(), Samples.event(UUID.fromString(order.id()), email)))
            .put("time", Instant.now().minusSeconds(600).toString());

    SANDBOX.queues().publish("warren.events", "order.confirmed", List.of(late.toString()));

    await()
        .until(() ->
            NOTIFICATIONS.list("/api/v1/notifications?status=EXPIRED&to=" + email).size() == 1);
    Inbox.awaitOnly(email);
  }

  @Test
  void aPaymentThatDoesNotFitIsRefusedByItsField() {
    var order = place(upfront());
    order.pay("t1", "captured", "10.00").expect(200);

    assertThat(faultOf(order.pay("t1", "captured", "11.00"))).isEqualTo("transactionId");
    assertThat(faultOf(order.pay("t2", "captured", "1.005"))).isEqualTo("amount");
    assertThat(
            faultOf(
                order.post(
                    "payments",
                    "{'transactionId': 't3', 'outcome': 'captured', 'amount': 1, 'currency': 'EUR'}")))
        .isEqualTo("currency");
    order.pay("t4", "pending", "1").expect(400);
    order.pay("t5", "captured", "-1").expect(400);
    new PlacedOrder(ORDERS, UUID.randomUUID().toString()).pay("t6", "captured", "1").expect(404);
    assertThat(order.read().path("payments")).hasSize(1);
  }

  @Test
  void anUnpaidOrderExpiresAndALatePaymentIsDueBack() {
    var order = place(upfront().put("payBy", Instant.now().plusSeconds(1).toString()));

    assertThat(Inbox.awaitOnly(email).path("Text").asString())
        .contains("is cancelled", "payment in time");
    assertThat(order.read().at("/reason/code").asString()).isEqualTo("NOT_PAID");
    assertThat(ORDERS.stockOf(sku)).isEqualTo("10 0 10");

    order.pay("late", "captured", "15.30").expect(200);
    assertThat(order.standing()).isEqualTo("CANCELLED REFUND_DUE");
    assertThat(ORDERS.list("/api/v1/orders?paymentStatus=REFUND_DUE&email=" + email)).hasSize(1);
    order.pay("late", "refunded", "15.30").expect(200);
    assertThat(order.standing()).isEqualTo("CANCELLED REFUNDED");
  }

  @Test
  void eachShipmentCountsOnceAndGetsItsMail() {
    var order = place(invoice());
    String first =
        "{'shipmentId': 's1', 'carrier': 'Post <&> Co', 'trackingNumber': '0042', 'trackingUrl': 'https://post.example/?a=1&b=2', 'lines': [{'line': 1, 'quantity': 2}]}";

    order.post("shipments", first).expect(200);
    order.post("shipments", first).expect(200);

    assertThat(order.standing()).isEqualTo("PARTLY_SHIPPED UNPAID");
    assertThat(ORDERS.stockOf(sku)).isEqualTo("8 4 4");
    JsonNode part = Inbox.awaitAbout(email, "Part of order " + reference, 1).get(0);
    assertThat(part.path("Text").asString()).contains("2 x Heart lantern", "Post <&> Co", "0042");
    assertThat(part.path("HTML").asString())
        .contains("Post &lt;&amp;&gt; Co", "href=\"https://post.example/?a=1&amp;b=2\"");
    assertThat(faultOf(order.ship("s1", 1, 3))).isEqualTo("shipmentId");
    assertThat(faultOf(order.ship("s2", 1, 5))).isEqualTo("lines[0].quantity");
    assertThat(faultOf(order.ship("s2", 2, 1))).isEqualTo("lines[0].line");
    order
        .post("shipments", "{'shipmentId': 's2', 'trackingUrl': 'javascript:alert(1)'}")
        .expect(400);

    order.ship("s2").expect(200);
    order.ship("s2").expect(200);

    assertThat(ORDERS.stockOf(sku)).isEqualTo("4 0 4");
    assertThat(
            Inbox.awaitAbout(email, "Order " + reference + " has shipped", 1)
                .get(0)
                .path("Text")
                .asString())
        .contains("4 x Heart lantern");
    order.cancel().expect(409);
    order.ship("s3").expect(409);
    Inbox.awaitAbout(email, reference, 3);
  }

  @Test
  void cancellingReleasesWhatHasNotShippedAndFreesTheReference() {
    var order = place(upfront().put("shipping", "4.00"));
    order.pay("t1", "captured", "19.30").expect(200);
    order.ship("s1", 1, 2).expect(200);
    order.post("cancel", "{'lines': [{'line': 1, 'quantity': 1}]}").expect(400);

    order.cancel().expect(200);
    JsonNode cancelled = order.cancel().expect(200).json();

    assertThat(cancelled.path("refundDue").asString()).isEqualTo("10.20");
    assertThat(ORDERS.stockOf(sku)).isEqualTo("8 0 8");
    assertThat(
            Inbox.awaitAbout(email, "The rest of order " + reference, 1)
                .get(0)
                .path("Text")
                .asString())
        .contains("4 x Heart lantern", "a refund of £10.20");
    assertThat(place(invoice()).standing()).isEqualTo("CONFIRMED UNPAID");
    ORDERS.api().post("/api/v1/orders", invoice().toString()).expect(409);
  }

  @Test
  void aCorrectionChangesOnlyWhatItNamesAndLaterMailFollowsIt() {
    var order =
        place(
            invoice()
                .set(
                    "shippingAddress",
                    json("{'line1': '1 Old Road', 'line2': 'Flat 2', 'city': 'Köln'}")));
    String corrected = address();

    order
        .correct(
            "{'customer': {'email': '%s', 'locale': 'de-DE'}, 'shippingAddress': {'line1': '2 New Road', 'line2': null}}"
                .formatted(corrected))
        .expect(200);

    assertThat(order.read().path("shippingAddress"))
        .isEqualTo(json("{'line1': '2 New Road', 'city': 'Köln'}"));
    assertThat(ORDERS.list("/api/v1/orders?email=" + corrected)).hasSize(1);
    for (String refused :
        List.of(
            "{'total': '1.00'}",
            "{'customer': {'email': 'nobody'}}",
            "{'customer': null}",
            "{'customer': {'emial': null}}")) {
      order.correct(refused).expect(400);
    }
    order.ship("s1").expect(200);
    JsonNode mail = Inbox.awaitOnly(corrected);
    assertThat(mail.path("Subject").asString())
        .isEqualTo("Bestellung " + reference + " ist unterwegs");
    assertThat(mail.path("Text").asString()).contains("Guten Tag Ada", "2 New Road");
    order.correct("{'shippingAddress': {'city': 'Bonn'}}").expect(409);
  }

  private ObjectNode invoice() {
    return order(email, sku, 6).put("reference", reference);
  }

  private ObjectNode upfront() {
    return invoice().put("paymentTerms", "upfront");
  }

  private static PlacedOrder place(ObjectNode order) {
    return PlacedOrder.decided(ORDERS, order);
  }

  private static String faultOf(Http.Answer answer) {
    return answer.expect(422).json().at("/errors/0/field").asString();
  }
}
