package dev.warren.launcher.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import dev.warren.launcher.Child;
import dev.warren.launcher.LaunchException;
import dev.warren.launcher.Waiting;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Times orders that come as messages, from the first one sent to the last mail. Each gets its
 * reply.
 */
final class ByMessage {
  private static final int SENT_AT_ONCE = 100;

  private final Rig rig;
  private final Rounds rounds;
  private final Options options;
  private final AtomicLong replies = new AtomicLong();

  ByMessage(Rig rig, Rounds rounds, Options options) {
    this.rig = rig;
    this.rounds = rounds;
    this.options = options;
  }

  void measure() {
    try {
      overAmqp();
      overJms();
      // Or the parts that follow would pay for events that nobody takes.
      try (var connection = rig.rabbitMq().newConnection()) {
        connection.createChannel().queueDelete("jms-gateway.events");
      }
    } catch (IOException | TimeoutException | JMSException e) {
      throw new LaunchException("A broker failed: " + e);
    }
  }

  private void overAmqp() throws IOException, TimeoutException {
    try (var connection = rig.rabbitMq().newConnection()) {
      Channel listening = connection.createChannel();
      String queue = listening.queueDeclare().getQueue();
      listening.basicConsume(queue, true, (_, _) -> replies.incrementAndGet(), _ -> {});
      Channel sending = connection.createChannel();
      sending.confirmSelect();
      var properties = new AMQP.BasicProperties.Builder().deliveryMode(2).replyTo(queue).build();
      report(
          "AMQP",
          orders -> {
            for (String order : orders) {
              String command =
                  "{\"id\":\""
                      + UUID.randomUUID()
                      + "\",\"type\":\"order.place\",\"data\":"
                      + order
                      + "}";
              sending.basicPublish(
                  "warren.commands", "order.place", properties, command.getBytes(UTF_8));
            }
            sending.waitForConfirmsOrDie();
          });
    }
  }

  /** A durable subscriber takes every event meanwhile. */
  private void overJms() throws JMSException {
    try (Child gateway = rig.gateway().start().awaitReady();
        var connection = rig.activeMq().createConnection()) {
      connection.setClientID("bench");
      Session listening = connection.createSession(Session.DUPS_OK_ACKNOWLEDGE);
      var replyTo = listening.createQueue("bench.replies");
      listening.createConsumer(replyTo).setMessageListener(_ -> replies.incrementAndGet());
      listening
          .createDurableSubscriber(listening.createTopic("warren.order-events"), "all")
          .setMessageListener(_ -> {});
      connection.start();
      Session sending = connection.createSession(Session.SESSION_TRANSACTED);
      MessageProducer producer = sending.createProducer(sending.createQueue("warren.orders"));
      report(
          "JMS",
          orders -> {
            for (String order : orders) {
              TextMessage message = sending.createTextMessage(order);
              message.setJMSReplyTo(replyTo);
              producer.send(message);
            }
            sending.commit();
          });
      Bench.report("  Peak resident MB: %s %d", gateway.name(), gateway.peakResidentMegabytes());
    }
  }

  private void report(String way, Sender sender) {
    double rate = round(sender, 1000);
    for (long end = System.nanoTime() + options.warmUp().toNanos(); System.nanoTime() - end < 0; ) {
      rate = round(sender, rate * options.round().toSeconds());
    }
    var rates = new Sample();
    for (int round = 0; round < options.rounds(); round++) {
      rates.add(round(sender, rate * options.round().toSeconds()));
    }
    Bench.report("Orders a second, by %s: Warren %s", way, rates.format("%.0f"));
  }

  private double round(Sender sender, double orders) {
    replies.set(0);
    long start = System.nanoTime();
    int sent = 0;
    try {
      for (; sent < orders; sent += SENT_AT_ONCE) {
        rounds.oweMails(SENT_AT_ONCE);
        sender.send(rounds.next(Workload.THREE_LINES, SENT_AT_ONCE));
      }
    } catch (Exception e) {
      throw new LaunchException("An order could not be sent: " + e);
    }
    rounds.awaitMails();
    long due = sent;
    if (!Waiting.until(Duration.ofMinutes(1), () -> replies.get() == due)) {
      throw new LaunchException(
          "%d orders were sent, and %d replies came".formatted(due, replies.get()));
    }
    return sent * 1e9 / (rig.sink.lastTaken() - start);
  }

  /** Returns when the broker has made the orders safe. */
  private interface Sender {
    void send(List<String> orders) throws Exception;
  }
}
