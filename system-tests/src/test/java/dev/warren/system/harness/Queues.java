package dev.warren.system.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.GetResponse;
import dev.warren.launcher.Http;
import dev.warren.launcher.Port;
import dev.warren.launcher.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A virtual host, as a plain AMQP client and the management API see it. */
public final class Queues {
  public static final String BUNDLE = "application/cloudevents-batch+json";

  private final ConnectionFactory connections = new ConnectionFactory();
  private final Http management;
  private final String virtualHost;

  Queues(Servers servers, String virtualHost) {
    this.virtualHost = virtualHost;
    Secrets secrets = servers.configuration().secrets();

    management =
        new Http(servers.ports().url(Port.RABBITMQ_MANAGEMENT))
            .withLogin(secrets.brokerUsername(), secrets.brokerPassword());
    management.put("/api/vhosts/" + virtualHost, "{}").expect(201);
    connections.setHost(servers.ports().host());
    connections.setPort(servers.ports().get(Port.RABBITMQ));
    connections.setUsername(secrets.brokerUsername());
    connections.setPassword(secrets.brokerPassword());
    connections.setVirtualHost(virtualHost);
    connections.setAutomaticRecoveryEnabled(false);
  }

  /** A CloudEvents document as someone would type it. */
  public static String message(String type, Object id, Object data) {
    return "{\"specversion\": \"1.0\", \"id\": \"%s\", \"source\": \"/test\", \"type\": \"%s\", \"data\": %s}"
        .formatted(id, type, data);
  }

  public void publish(String exchange, String key, List<String> bodies) {
    publish(exchange, key, new AMQP.BasicProperties(), bodies);
  }

  public void publish(
      String exchange, String key, AMQP.BasicProperties properties, List<String> bodies) {
    onChannel(channel -> {
      channel.confirmSelect();
      for (String body : bodies) {
        channel.basicPublish(exchange, key, properties, body.getBytes(UTF_8));
      }
      return assertThat(channel.waitForConfirms(30_000)).isTrue();
    });
  }

  /** Binds a new queue, as a shop would, and returns its name. */
  public String subscribe(String exchange, String pattern) {
    String queue = "shop." + UUID.randomUUID();
    onChannel(channel -> {
      channel.queueDeclare(queue, true, false, false, null);
      return channel.queueBind(queue, exchange, pattern);
    });
    return queue;
  }

  /** Removes and returns what is ready in a queue. */
  public List<Received> drain(String queue) {
    return onChannel(channel -> {
      var messages = new ArrayList<Received>();
      for (GetResponse next; (next = channel.basicGet(queue, true)) != null; ) {
        messages.add(new Received(next.getProps(), new String(next.getBody(), UTF_8)));
      }
      return messages;
    });
  }

  /** Removes messages until there are at least that many. */
  public List<Received> take(String queue, int count) {
    var messages = new ArrayList<Received>();
    await().until(() -> messages.addAll(drain(queue)) && messages.size() >= count);
    return messages;
  }

  /** Removes messages until one has this text, and returns all that have it. */
  public List<Received> takeAbout(String queue, String text) {
    var messages = new ArrayList<Received>();
    await()
        .until(() ->
            messages.addAll(
                drain(queue).stream().filter(message -> message.body().contains(text)).toList()));
    return messages;
  }

  /** Sends a request and waits for its reply, with no queue: by the broker's direct reply-to. */
  public Delivery call(String exchange, String key, String body) {
    return onChannel(channel -> {
      var reply = new CompletableFuture<Delivery>();
      String replyTo = "amq.rabbitmq.reply-to";
      channel.basicConsume(replyTo, true, (_, delivery) -> reply.complete(delivery), _ -> {});
      channel.basicPublish(
          exchange,
          key,
          new AMQP.BasicProperties.Builder().replyTo(replyTo).build(),
          body.getBytes(UTF_8));
      return reply.get(1, TimeUnit.MINUTES);
    });
  }

  public int ready(String queue) {
    return onChannel(channel -> channel.queueDeclarePassive(queue).getMessageCount());
  }

  public int consumers(String queue) {
    return onChannel(channel -> channel.queueDeclarePassive(queue).getConsumerCount());
  }

  public void awaitConsumer(String queue) {
    await().ignoreExceptions().until(() -> consumers(queue) > 0);
  }

  public void purge(String queue) {
    onChannel(channel -> channel.queuePurge(queue));
  }

  public void delete(String queue) {
    onChannel(channel -> channel.queueDelete(queue));
  }

  /** Every queue, as the management console lists it. */
  public List<JsonNode> describe() {
    return management.get("/api/queues/" + virtualHost).expect(200).json().valueStream().toList();
  }

  private <T> T onChannel(Work<T> work) {
    try (var connection = connections.newConnection()) {
      return work.on(connection.createChannel());
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  private interface Work<T> {
    T on(Channel channel) throws Exception;
  }

  /** A message taken from a queue. */
  public record Received(AMQP.BasicProperties properties, String body) {
    public String header(String name) {
      return String.valueOf(properties.getHeaders().get(name));
    }

    public JsonNode json() {
      return JsonMapper.shared().readTree(body);
    }
  }
}
