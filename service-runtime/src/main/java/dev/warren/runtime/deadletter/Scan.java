package dev.warren.runtime.deadletter;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import dev.warren.runtime.broker.Broker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;

/**
 * One reading of a dead-letter queue. It holds every message that it has seen, and all that it does
 * not remove go back when it is closed.
 */
final class Scan implements AutoCloseable {
  /** As many as one consumer may hold unacknowledged, within the protocol's limit. */
  static final int MAX_LETTERS = 50_000;

  private static final long MAX_BYTES = 128L << 20;
  private static final Duration MAX_TIME = Duration.ofSeconds(20);
  private static final Duration SILENCE = Duration.ofSeconds(3);

  private final BlockingQueue<Delivery> arrived = new LinkedBlockingQueue<>();
  private final AtomicLong bytes = new AtomicLong();
  private final Channel channel;
  private final String queue;
  private long held;
  private boolean complete;

  Scan(Channel channel, String queue) {
    this.channel = channel;
    this.queue = queue;
  }

  /**
   * Shows the visitor each of that many letters, oldest first, unless a bound is reached before.
   */
  void read(long depth, BiConsumer<DeadLetter, Delivery> visitor)
      throws IOException, InterruptedException {
    int wanted = (int) Math.min(depth, MAX_LETTERS);
    if (wanted > 0) {
      channel.basicQos(wanted);
      channel.basicConsume(
          queue,
          false,
          (_, delivery) -> {
            if (bytes.getAndAdd(delivery.getBody().length) < MAX_BYTES) {
              arrived.add(delivery);
            }
          },
          _ -> {});
    }
    long deadline = System.nanoTime() + MAX_TIME.toNanos();
    while (held < wanted && System.nanoTime() - deadline < 0) {
      Delivery next = arrived.poll(SILENCE.toMillis(), TimeUnit.MILLISECONDS);
      if (next == null) {
        break;
      }
      held++;
      visitor.accept(DeadLetter.of(next), next);
    }
    complete = held == depth;
  }

  /** Whether it saw the whole queue. */
  boolean isComplete() {
    return complete;
  }

  /** How many it will hand back. */
  long held() {
    return held;
  }

  /** Returns once the broker has taken the acknowledgements. */
  void remove(List<Delivery> letters) {
    try {
      for (Delivery letter : letters) {
        channel.basicAck(letter.getEnvelope().getDeliveryTag(), false);
      }
      channel.queueDeclarePassive(queue);
      held -= letters.size();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    Broker.abandon(channel);
  }
}
