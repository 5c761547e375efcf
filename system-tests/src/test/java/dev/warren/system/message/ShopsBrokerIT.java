package dev.warren.system.message;

import static dev.warren.system.harness.JmsShop.DEAD_LETTERS;
import static dev.warren.system.harness.JmsShop.bodyOf;
import static dev.warren.system.harness.JmsShop.next;
import static dev.warren.system.harness.Samples.address;
import static dev.warren.system.harness.Samples.order;
import static dev.warren.system.harness.Samples.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.warren.launcher.Ports;
import dev.warren.launcher.Service;
import dev.warren.system.harness.Gateway;
import dev.warren.system.harness.Instance;
import dev.warren.system.harness.JmsShop;
import dev.warren.system.harness.PlacedOrder;
import dev.warren.system.harness.Sandbox;
import dev.warren.system.harness.Servers;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.broker.BrokerService;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The gateway on a shop's own ActiveMQ, with a selector, while either broker is away. */
class ShopsBrokerIT {
  private static final String URL = "tcp://" + Ports.LOOPBACK + ":" + Ports.free();

  @TempDir static Path data;
  private static BrokerService activeMq;
  private static Sandbox sandbox;
  private static Instance orders;
  private static Gateway gateway;

  private final String replies = "shop." + unique();

  @BeforeAll
  static void start() throws Exception {
    sandbox = new Sandbox("shops_broker");
    orders = sandbox.launch(Service.ORDER, Map.of());
    gateway =
        sandbox.launchGateway(
            Map.of(
                "JMS_BROKER_URL",
                "failover:(" + URL + ")?randomize=false",
                "JMS_SELECTOR",
                "tenant = 'acme'"));
    orders.awaitReady();
    gateway.process().awaitReady();
    startActiveMq();
  }

  @AfterAll
  static void stop() throws Exception {
    sandbox.close();
    activeMq.stop();
  }

  @Test
  void onlyWhatTheSelectorTakesIsPlaced() throws JMSException {
    try (var shop = connect()) {
      String email = address();
      send(shop, order(email), "other");
      send(shop, order(email), "acme");

      assertThat(shop.take(replies).getJMSCorrelationID()).isEqualTo("acme");
      assertThat(shop.take("warren.orders").getJMSCorrelationID()).isEqualTo("other");
      assertThat(orders.list("/api/v1/orders?email=" + email)).hasSize(1);
    }
  }

  @Test
  void ordersWaitWhileRabbitMqIsAway() throws JMSException {
    try (var shop = connect()) {
      String email = address();
      Servers.shared().stopBroker();
      try {
        for (int number = 0; number < 30; number++) {
          send(shop, order(email), "acme");
        }
        await().during(Duration.ofSeconds(4)).until(() -> forwarding().equals("DOWN"));
      } finally {
        Servers.shared().startBroker();
      }

      var ids = new HashSet<JsonNode>();
      while (ids.size() < 30) {
        ids.add(bodyOf(shop.take(replies)).required("id"));
      }
      assertThat(orders.list("/api/v1/orders?email=" + email)).hasSize(30);
      assertNoDeadLetter(shop);
    }
  }

  @Test
  void eventsWaitWhileActiveMqIsAway() throws Exception {
    try (var shop = connect()) {
      shop.subscribe("away", "type = 'order.cancelled'");
    }
    activeMq.stop();
    PlacedOrder order;
    try {
      order = PlacedOrder.decided(orders, order(address()));
      order.cancel().expect(200);
      await().during(Duration.ofSeconds(3)).until(() -> forwarding().equals("DOWN"));
    } finally {
      startActiveMq();
    }

    try (var shop = connect()) {
      assertThat(
              bodyOf(next(shop.subscribe("away", "type = 'order.cancelled'")))
                  .at("/data/orderId")
                  .asString())
          .isEqualTo(order.id());
      send(shop, order(address()), "acme");
      assertThat(shop.take(replies).getIntProperty("status")).isEqualTo(202);
      assertNoDeadLetter(shop);
    }
  }

  private static void assertNoDeadLetter(JmsShop shop) throws JMSException {
    await().until(() -> forwarding().equals("UP"));
    assertThat(
            shop.waitingIn(DEAD_LETTERS)
                + shop.waitingIn("ActiveMQ.DLQ")
                + sandbox.queues().ready("order-service.dlq"))
        .isZero();
  }

  private static String forwarding() {
    return gateway
        .health()
        .get("/actuator/health")
        .json()
        .at("/components/forwarding/status")
        .asString();
  }

  private void send(JmsShop shop, Object order, String tenant) throws JMSException {
    Message request = shop.request(order, replies, tenant);
    request.setStringProperty("tenant", tenant);
    shop.send(request);
  }

  private static JmsShop connect() throws JMSException {
    return new JmsShop(new ActiveMQConnectionFactory(URL).createConnection());
  }

  private static void startActiveMq() throws Exception {
    activeMq = new BrokerService();
    activeMq.setDataDirectoryFile(data.toFile());
    activeMq.setUseJmx(false);
    activeMq.addConnector(URL);
    activeMq.start();
  }
}
