package dev.warren.runtime.consuming;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.ShutdownSignalException;
import dev.warren.runtime.broker.Broker;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One consumer on one channel, and the deliveries that it holds. The prefetch bounds their number.
 * What would pass the bound on their bytes is let go, and stays the broker's.
 */
final class Inflow implements AutoCloseable {
  private static final Duration CANCEL_TIMEOUT = Duration.ofSeconds(2);

  private static final Duration ACK_INTERVAL = Duration.ofMillis(500);
  private static final int MAX_HELD_BYTES = 1 << 20;

  private final Channel channel;
  private final BlockingQueue<Delivery> arrived = new LinkedBlockingQueue<>();
  private final CountDownLatch ended = new CountDownLatch(1);
  private final AtomicLong heldBytes = new AtomicLong();
  private final Acks acks;
  private final String consumerTag;
  private volatile boolean overflowed;

  /** Starts consuming. The callback is told of each delivery, and of the end. */
  Inflow(Channel channel, String queue, int prefetch, Runnable onChange) throws IOException {
    this.channel = channel;
    this.acks = new Acks(tag -> channel.basicAck(tag, true), prefetch, ACK_INTERVAL);
    channel.basicQos(prefetch);
    consumerTag = channel.basicConsume(queue, false, new Receiver(onChange));
  }

  /** False once the connection is cut or the queue deleted. */
  boolean isAlive() {
    return ended.getCount() > 0 && channel.isOpen();
  }

  /** Whether it has let deliveries go. They come again only when the channel is closed. */
  boolean hasOverflowed() {
    return overflowed;
  }

  List<Delivery> takeBatch(int enoughBytes) {
    var batch = new ArrayList<Delivery>();
    long bytes = 0;
    for (Delivery next; (bytes < enoughBytes || overflowed) && (next = arrived.poll()) != null; ) {
      batch.add(next);
      bytes += next.getBody().length;
    }
    heldBytes.addAndGet(-bytes);
    return batch;
  }

  boolean holdsMore() {
    return !arrived.isEmpty();
  }

  static long bytesOf(List<Delivery> batch) {
    return batch.stream().mapToLong(delivery -> delivery.getBody().length).sum();
  }

  /** Stops the flow and returns what was still on its way. */
  List<Delivery> cancel() throws IOException, InterruptedException {
    channel.basicCancel(consumerTag);
    ended.await(CANCEL_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    return List.copyOf(arrived);
  }

  Acks acks() {
    return acks;
  }

  boolean canAck() {
    return channel.isOpen();
  }

  @Override
  public void close() {
    try {
      acks.send();
    } catch (IOException | ShutdownSignalException _) {
      // The broker delivers those messages again.
    } finally {
      Broker.abandon(channel);
    }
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
      // Once one is let go all are, because the ack of a later one would cover it.
      if (overflowed || heldBytes.get() > MAX_HELD_BYTES) {
        overflowed = true;
      } else {
        heldBytes.addAndGet(body.length);
        arrived.add(new Delivery(envelope, properties, body));
      }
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
