package dev.warren.runtime.consuming;

import java.io.IOException;
import java.time.Duration;

/** Gathers a channel's acknowledgements, because each costs a quorum queue as much as a message. */
final class Acks {
  private final Sender sender;
  private final int mostOwed;
  private final Duration interval;
  private long settled;
  private long sent;
  private long lastSent = System.nanoTime();

  Acks(Sender sender, int prefetch, Duration interval) {
    this.sender = sender;
    this.interval = interval;
    this.mostOwed = prefetch / 4;
  }

  /** A channel numbers its deliveries without gaps. */
  void oweUpTo(long tag) {
    settled = tag;
  }

  void sendIfDue() throws IOException {
    if (settled - sent > mostOwed || System.nanoTime() - lastSent >= interval.toNanos()) {
      send();
    }
  }

  void send() throws IOException {
    if (settled > sent) {
      sender.ackUpTo(settled);
      sent = settled;
      lastSent = System.nanoTime();
    }
  }

  interface Sender {
    void ackUpTo(long tag) throws IOException;
  }
}
