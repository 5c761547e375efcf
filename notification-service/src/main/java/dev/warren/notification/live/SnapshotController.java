package dev.warren.notification.live;

import dev.warren.runtime.work.BusyException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.messaging.handler.annotation.DestinationVariable;
import org.springframework.messaging.handler.annotation.MessageMapping;
import org.springframework.messaging.simp.annotation.SendToUser;
import org.springframework.stereotype.Controller;

/** Tells a client what it has missed. {@link Gate} has judged whether it may ask. */
@Controller
class SnapshotController {
  static final String REPLIES = "/queue/snapshot";

  private final Feed feed;
  private final OrderLookup orders;

  SnapshotController(Feed feed, OrderLookup orders) {
    this.feed = feed;
    this.orders = orders;
  }

  @MessageMapping("/activity")
  @SendToUser(destinations = REPLIES, broadcast = false)
  List<Pulse> activity() {
    return feed.history();
  }

  @MessageMapping("/orders/{id}")
  @SendToUser(destinations = REPLIES, broadcast = false)
  Object order(@DestinationVariable UUID id) {
    try {
      return orders
          .newsOf(id)
          .<Object>map(news -> news)
          .orElse(Map.of("error", "There is no such order"));
    } catch (BusyException e) {
      return Map.of("error", "Try again shortly: " + e.getMessage());
    }
  }
}
