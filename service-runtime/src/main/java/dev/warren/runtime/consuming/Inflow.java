package dev.warren.runtime.consuming;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import dev.warren.runtime.broker.Broker;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** One consumer on one channel, and the deliveries that it holds. The prefetch bounds them. */
final class Inflow implements AutoCloseable {
  private static final Duration CANCEL_TIMEOUT = Duration.ofSeconds(2);

  private static final int MAX_BATCH_BYTES = 4 << 20;

  private final Channel channel;
  private final BlockingQueue<Delivery> arrived = new LinkedBlockingQueue<>();
  private final CountDownLatch ended = new CountDownLatch(1);
  private final String consumerTag;

  /** Starts consuming. The callback is told of each delivery, and of the end. */
  Inflow(Channel channel, String queue, int prefetch, Runnable onChange) throws IOException {
    this.channel = channel;
    channel.basicQos(prefetch);
    consumerTag = channel.basicConsume(queue, false, new Receiver(onChange));
  }

  /** False once the connection is cut or the queue deleted. */
  boolean isAlive() {
    return ended.getCount() > 0 && channel.isOpen();
  }

  /** What has arrived, or as much of it as can be read without straining the heap. */
  List<Delivery> takeBatch() {
    var batch = new ArrayList<Delivery>();
    for (long bytes = 0; bytes < MAX_BATCH_BYTES && !arrived.isEmpty(); ) {
      Delivery next = arrived.remove();
      batch.add(next);
      bytes += next.getBody().length;
    }
    return batch;
  }

  /** Stops the flow and returns what was still on its way. */
  List<Delivery> cancel() throws IOException, InterruptedException {
    channel.basicCancel(consumerTag);
    ended.await(CANCEL_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    return List.copyOf(arrived);
  }

  void ackUpTo(long tag) throws IOException {
    channel.basicAck(tag, true);
  }

  boolean canAck() {
    return channel.isOpen();
  }

  @Override
  public void close() {
    Broker.abandon(channel);
  }

  private final class Receiver extends com.rabbitmq.client.DefaultConsumer {
    private final Runnable onChange;

    Receiver(Runnable onChange) {
      super(channel);
      this.onChange = onChange;
    }

    @Override
    public void handleDelivery(
        String tag,
        com.rabbitmq.client.Envelope envelope,
        AMQP.BasicProperties properties,
        byte[] body) {
      arrived.add(new Delivery(envelope, properties, body));
      onChange.run();
    }

    @Override
    public void handleCancelOk(String tag) {
      ended.countDown();
    }

    @Override
    public void handleCancel(String tag) {
      ended.countDown();
      onChange.run();
    }
  }
}
