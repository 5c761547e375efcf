package dev.warren.messages;

/** A service's message to itself, which proves the path through outbox, broker and executor. */
@Command("heartbeat")
public record Heartbeat(String service) {
  public static Subscription subscriptionOf(String service) {
    return new Subscription(service, "heartbeat", Heartbeat.class);
  }
}
