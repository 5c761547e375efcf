package dev.warren.runtime;

import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Something that work needs and that can be down as a whole. Only a failed probe proves an outage.
 * Declared as a bean, it also shows in health and metrics.
 */
public final class Dependency {
  private static final Logger log = LoggerFactory.getLogger(Dependency.class);
  private static final long PROBE_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(2);

  private final String name;
  private final Probe probe;
  private final ReentrantLock probing = new ReentrantLock();
  private long lastProbeStart = System.nanoTime();
  private volatile @Nullable String outage;

  public Dependency(String name, Probe probe) {
    this.name = name;
    this.probe = probe;
  }

  public String name() {
    return name;
  }

  /** Why the last probe failed, if it did. */
  public Optional<String> outage() {
    return Optional.ofNullable(outage);
  }

  /** Tells whether an outage explains a failure just seen. Concurrent callers share a probe. */
  public boolean confirmOutage() {
    long asked = System.nanoTime();
    probing.lock();
    try {
      if (outage == null && lastProbeStart - asked <= 0) {
        probe();
      }
      return outage != null;
    } finally {
      probing.unlock();
    }
  }

  /** Tells whether a known outage lasts. It costs nothing while all is well. */
  public boolean isDown() {
    if (outage != null && probing.tryLock()) {
      try {
        if (System.nanoTime() - lastProbeStart >= PROBE_INTERVAL_NANOS) {
          probe();
        }
      } finally {
        probing.unlock();
      }
    }
    return outage != null;
  }

  private void probe() {
    lastProbeStart = System.nanoTime();
    try {
      probe.run();
      if (outage != null) {
        log.info("{} is back; its work resumes", name);
      }
      outage = null;
    } catch (Exception e) {
      String cause = Causes.describe(e);
      if (outage == null) {
        log.warn("{} is down; its work waits: {}", name, cause);
      }
      outage = cause;
    }
  }

  /** A check that changes nothing and throws while the dependency cannot be used. */
  public interface Probe {
    void run() throws Exception;
  }
}
