package dev.warren.gateway;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.stereotype.Component;

/**
 * Holds on to a message until the other broker takes it. Handing it back would count as a failed
 * delivery, and a long outage would then dead-letter it.
 */
@Component("forwarding")
class Patience implements HealthIndicator {
  private static final Logger log = LoggerFactory.getLogger(Patience.class);

  private static final Duration USUAL_TIME = Duration.ofSeconds(10);

  private final CountDownLatch closing = new CountDownLatch(1);
  private final Set<String> heldUp = ConcurrentHashMap.newKeySet();
  private final Map<Thread, Long> busySince = new ConcurrentHashMap<>();

  /** Returns when the attempt has worked, and throws only on shutdown. */
  void insist(String work, Attempt attempt) {
    busySince.put(Thread.currentThread(), System.nanoTime());
    try {
      do {
        try {
          attempt.run();
          if (heldUp.remove(work)) {
            log.info("{} go on", work);
          }
          return;
        } catch (InterruptedException e) {
          throw e;
        } catch (Exception e) {
          if (heldUp.add(work)) {
            log.warn("{} wait: {}", work, NestedExceptionUtils.getMostSpecificCause(e).toString());
          }
        }
      } while (!closing.await(1, TimeUnit.SECONDS));
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    } finally {
      busySince.remove(Thread.currentThread());
    }
    throw new IllegalStateException(work + " are left for the next start");
  }

  /** A broker that is full does not fail an attempt, but lets it hang. */
  @Override
  public Health health() {
    boolean hangs =
        busySince.values().stream()
            .anyMatch(start -> System.nanoTime() - start > USUAL_TIME.toNanos());
    return (heldUp.isEmpty() && !hangs ? Health.up() : Health.down()).build();
  }

  @EventListener(ContextClosedEvent.class)
  void giveUp() {
    closing.countDown();
  }

  /** Work that is safe to repeat. */
  interface Attempt {
    void run() throws Exception;
  }
}
