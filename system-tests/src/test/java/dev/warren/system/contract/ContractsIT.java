package dev.warren.system.contract;

import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Samples.json;
import static dev.warren.system.harness.Samples.order;
import static dev.warren.system.harness.Samples.unique;
import static dev.warren.system.harness.Shop.NOTIFICATIONS;
import static dev.warren.system.harness.Shop.ORDERS;
import static dev.warren.system.harness.Shop.PASSWORDS;
import static dev.warren.system.harness.Shop.SANDBOX;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Service;
import dev.warren.messages.Events;
import dev.warren.system.harness.Endpoint;
import dev.warren.system.harness.Instance;
import dev.warren.system.harness.PlacedOrder;
import dev.warren.system.harness.Queues;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.skyscreamer.jsonassert.JSONAssert;
import org.skyscreamer.jsonassert.JSONCompareMode;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Holds the stored documents to what the running services say and do. */
class ContractsIT {
  private static final Map<Service, Instance> SERVICES =
      Map.of(
          Service.ORDER, ORDERS, Service.NOTIFICATION, NOTIFICATIONS, Service.PASSWORD, PASSWORDS);
  private static final ObjectWriter STABLE =
      JsonMapper.builder()
          .enable(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
          .build()
          .writerWithDefaultPrettyPrinter();

  @ParameterizedTest
  @EnumSource(Service.class)
  void theStoredOpenApiDocumentIsTheOneThatIsServed(Service service) throws Exception {
    String name = service.module() + ".openapi.json";
    String served = STABLE.writeValueAsString(servedBy(SERVICES.get(service))) + "\n";
    Files.writeString(Path.of("target", name), served);

    JSONAssert.assertEquals(
        "If the change is meant: cp system-tests/target/*.openapi.json docs/contracts",
        Files.readString(Contract.FOLDER.resolve(name)),
        served,
        JSONCompareMode.NON_EXTENSIBLE);
  }

  @Test
  void aPlainClientGetsEveryOrderEventAsTheAsyncApiDocumentDescribesIt() {
    String queue = SANDBOX.queues().subscribe("warren.events", "order.#");
    String reference = unique();
    Set<String> ids = Set.of(liveAWholeLife(reference).id(), rejected().id());

    var events = new ArrayList<Queues.Received>();
    await()
        .untilAsserted(() -> {
          SANDBOX.queues().drain(queue).stream()
              .filter(event -> ids.contains(event.json().at("/data/orderId").asString()))
              .forEach(events::add);
          assertThat(events)
              .map(event -> event.json().path("type").asString())
              .hasSameElementsAs(Events.matching("order.#"));
        });

    SANDBOX.queues().delete(queue);
    Contract contract = Contract.ofMessages();
    for (Queues.Received event : events) {
      assertThat(event.properties().getContentType())
          .isEqualTo(contract.document().path("defaultContentType").asString());
      contract.assertDescribesMessage(event.json());
    }
  }

  @Test
  void answersAreAsTheOpenApiDocumentsDescribeThem() throws IOException {
    try (var endpoint = new Endpoint()) {
      String webhooks = "/api/v1/admin/webhooks";
      String webhook = NOTIFICATIONS.addWebhook(endpoint, "order.#");
      String reference = unique();
      String order = liveAWholeLife(reference).id();
      rejected();
      NOTIFICATIONS
          .admin()
          .post("/api/v1/admin/suppressions", "{\"email\": \"%s\"}".formatted(address()))
          .expect(201);
      await()
          .until(() ->
              NOTIFICATIONS.list("/api/v1/notifications?status=SENT&reference=" + reference).size()
                  == 3);

      assertDescribed(
          ORDERS, "/api/v1/orders/{id}/timeline", "/api/v1/orders/" + order + "/timeline");
      assertDescribed(ORDERS, "/api/v1/orders/{id}", "/api/v1/orders/" + order);
      assertDescribed(NOTIFICATIONS, webhooks + "/{id}/deliveries", webhook + "/deliveries");
      assertDescribed(
          NOTIFICATIONS,
          "/api/v1/admin/templates/{name}/preview",
          "/api/v1/admin/templates/welcome/preview");
      Stream.of(
              "orders",
              "stock",
              "admin/executor",
              "admin/outbox",
              "admin/dead-letters",
              "admin/dead-letters/audit")
          .forEach(list -> assertDescribed(ORDERS, "/api/v1/" + list, "/api/v1/" + list));
      Stream.of("notifications", "admin/webhooks", "admin/suppressions", "admin/templates")
          .forEach(list -> assertDescribed(NOTIFICATIONS, "/api/v1/" + list, "/api/v1/" + list));
    } finally {
      NOTIFICATIONS.deleteWebhooks();
    }
  }

  private static void assertDescribed(Instance service, String pathInDocument, String path) {
    var contract = new Contract(servedBy(service));
    contract.assertDescribes(
        contract
            .document()
            .path("paths")
            .path(pathInDocument)
            .at("/get/responses/200/content/application~1json/schema"),
        service.admin().get(path).expect(200).json());
  }

  private static JsonNode servedBy(Instance service) {
    return ((ObjectNode) service.anonymous().get("/v3/api-docs").expect(200).json())
        .without("servers");
  }

  private static PlacedOrder liveAWholeLife(String reference) {
    ObjectNode body =
        order(address())
            .put("reference", reference)
            .put("paymentTerms", "upfront")
            .put("shipping", 4)
            .set("metadata", json("{'gift': true, 'note': null}"));
    var order = PlacedOrder.decided(ORDERS, body);
    order.pay("t1", "captured", "19.30").expect(200);
    order.correct("{'shippingAddress': {'city': 'Köln'}}").expect(200);
    order.ship("s1", 1, 2).expect(200);
    order.cancel().expect(200);
    order.pay("t2", "refunded", "10.20").expect(200);
    return order;
  }

  private static PlacedOrder rejected() {
    String sku = unique();
    ORDERS.setStock(sku, 0);
    return PlacedOrder.decided(ORDERS, order(address(), sku, 1));
  }
}
