package dev.warren.runtime.work;

import org.springframework.context.SmartLifecycle;

/** The order in which a service's parts stop, first to last. Each outlives those that feed it. */
public enum Phase {
  /** Requests that only wait are answered, so that the web server can finish. */
  WAITING_REQUESTS(SmartLifecycle.DEFAULT_PHASE),
  /** After the web server. */
  INTAKE(5000),
  WORKERS(4000),
  CONSUMERS(3000),
  /** Writes on behalf of the workers. */
  RECORDING(2000),
  PUBLISHING(1000);

  private final int number;

  Phase(int number) {
    this.number = number;
  }

  /** The value for {@link SmartLifecycle#getPhase()}. */
  public int number() {
    return number;
  }
}
