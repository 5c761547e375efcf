package dev.warren.notification.smtp;

import java.time.Duration;

/** The record that a mail was sent, on its way to the disk. Any thread may wait for it. */
public interface Receipt {
  /** What a connection has before its first mail. */
  Receipt NONE =
      new Receipt() {
        @Override
        public boolean isWrittenWithin(Duration time) {
          return true;
        }

        @Override
        public void awaitWritten() {}
      };

  boolean isWrittenWithin(Duration time);

  /** Holds on through a database outage, and throws only when the service stops. */
  void awaitWritten();
}
