package dev.warren.launcher.bench;

import java.time.Duration;

/**
 * How requests come in one round. It ends with its time or its orders.
 *
 * @param rate requests a second, whatever the answers; or 0 for each as soon as a connection is
 *     free
 */
record Traffic(int connections, double rate, Duration time, int orders) {
  private static final int CLOSED_LOOP = 64;
  private static final int MOST_CONNECTIONS = 2000;

  static Traffic flatOut(int orders) {
    return new Traffic(CLOSED_LOOP, 0, Duration.ofHours(1), orders);
  }

  static Traffic steady(double rate, Duration time) {
    return new Traffic(MOST_CONNECTIONS, rate, time, (int) (rate * time.toSeconds()));
  }

  boolean isOpenLoop() {
    return rate > 0;
  }

  /** From the start until that request is due. */
  long nanosUntil(int request) {
    return isOpenLoop() ? (long) (request * 1e9 / rate) : 0;
  }
}
