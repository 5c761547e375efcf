package dev.warren.order.timeline;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.warren.order.book.Order;
import dev.warren.order.book.OrderStatus;
import dev.warren.order.book.Orders;
import dev.warren.runtime.Blocker;
import dev.warren.runtime.Causes;
import dev.warren.runtime.Trail;
import dev.warren.runtime.http.PathIds;
import dev.warren.runtime.http.Problem;
import dev.warren.runtime.peer.Peers;
import dev.warren.runtime.schedule.RetentionSettings;
import dev.warren.runtime.work.AsyncFailures;
import dev.warren.runtime.work.BusyException;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Orders")
@RestController
class TimelineController {
  private final Orders orders;
  private final Inquiries inquiries;
  private final AsyncFailures failures;
  private final JdbcClient jdbc;
  private final RetentionSettings keep;
  private final Clock clock;

  TimelineController(
      Orders orders,
      Inquiries inquiries,
      AsyncFailures failures,
      JdbcClient jdbc,
      RetentionSettings keep,
      Clock clock) {
    this.orders = orders;
    this.inquiries = inquiries;
    this.failures = failures;
    this.jdbc = jdbc;
    this.keep = keep;
    this.clock = clock;
  }

  @Operation(summary = "What has happened to an order in all services, and what holds it up")
  @GetMapping("/api/v1/orders/{id}/timeline")
  Timeline timeline(@PathVariable String id) {
    Story story = storyOf(PathIds.parse(id, "order"));
    Order order = story.order();
    Instant now = clock.instant();
    // The records of an old order's mails are gone, which is no sign of a fault.
    Map<String, Integer> mails =
        order.createdAt().isAfter(now.minus(keep.mail())) ? story.mails() : Map.of();
    var missing = new ConcurrentLinkedQueue<Gap>();
    var own =
        orGap(
            inquiries.ownMessages(
                order.id(), order.status() == OrderStatus.PLACED && story.isLate(now)),
            Peers.ORDERS,
            missing);
    var further =
        orGap(
            inquiries.mailAndWebhooks(order.id(), new Trail.Owed(mails, story.isLate(now))),
            Peers.NOTIFICATIONS,
            missing);

    List<Trail.Entry> entries =
        Stream.concat(story.entries().stream(), further.join().entries().stream())
            .sorted(Comparator.comparing(Trail.Entry::at))
            .toList();
    // What comes first on the order's way explains all that waits behind it.
    Optional<Blocker> blocker =
        Optional.ofNullable(own.join().blocker())
            .or(story::waitsFor)
            .or(() -> Optional.ofNullable(further.join().blocker()))
            .or(() -> missing.stream().findFirst().map(Gap::asBlocker))
            .or(story::refund);
    return new Timeline(entries, blocker.orElse(null), !missing.isEmpty(), List.copyOf(missing));
  }

  private Story storyOf(UUID id) {
    Order order = orders.find(id).orElseThrow(() -> Problem.notFound("order"));
    return jdbc.sql("select steps, coalesce(changed_at, created_at) from orders where id = ?")
        .param(id)
        .query((row, _) ->
            Story.of(order, row.getString(1), row.getObject(2, OffsetDateTime.class).toInstant()))
        .optional()
        .orElseThrow(() -> Problem.notFound("order"));
  }

  private CompletableFuture<Trail> orGap(
      CompletableFuture<Trail> part, String service, Queue<Gap> missing) {
    return part.orTimeout(Inquiries.TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
        .exceptionally(failure -> {
          Throwable root = NestedExceptionUtils.getMostSpecificCause(failure);
          if (!(root instanceof TimeoutException || root instanceof BusyException)) {
            failures.report("of a timeline's part from " + service, failure);
          }
          missing.add(
              new Gap(
                  service,
                  root instanceof TimeoutException
                      ? service + " did not answer in time"
                      : root instanceof BusyException
                          ? String.valueOf(root.getMessage())
                          : Causes.describe(root)));
          return new Trail(List.of(), null);
        });
  }

  /**
   * An order's timeline, oldest entry first.
   *
   * @param partial whether a part is missing
   */
  record Timeline(
      List<Trail.Entry> entries,
      @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable Blocker blockedBy,
      boolean partial,
      List<Gap> missing) {}

  /** A service whose part is missing, and why. */
  record Gap(String service, String cause) {
    Blocker asBlocker() {
      return new Blocker(
          Blocker.Code.SERVICE_UNREACHABLE,
          "Work may be waiting, since " + cause,
          "Look at the health of " + service + ". Its work waits for it, and nothing is lost");
    }
  }
}
