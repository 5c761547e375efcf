package dev.warren.runtime.deadletter;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.warren.messages.value.Text;
import dev.warren.runtime.database.Filter;
import dev.warren.runtime.http.Page;
import dev.warren.runtime.http.Problem;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Size;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Dead letters")
@RestController
@RequestMapping("/api/v1/admin/dead-letters")
class DeadLetterController {
  private static final int MAX_GROUPS = 100;

  private final Shelf shelf;
  private final Remedies remedies;
  private final Audit audit;

  DeadLetterController(Shelf shelf, Remedies remedies, Audit audit) {
    this.shelf = shelf;
    this.remedies = remedies;
    this.audit = audit;
  }

  @Operation(summary = "List dead letters, newest first, and count them by cause; changes nothing")
  @GetMapping
  DeadLetterList listDeadLetters(
      @RequestParam @Nullable String type,
      @Parameter(description = "A part of the cause, or the cause of a group")
          @RequestParam(defaultValue = "")
          String cause,
      @RequestParam @Nullable String queue,
      @RequestParam @Nullable UUID orderId,
      @RequestParam @Nullable String cursor,
      @RequestParam(defaultValue = Page.DEFAULT_LIMIT) @Min(1) @Max(Scan.MAX_LETTERS) int limit) {
    Shelf.Found found =
        shelf.read(letter ->
            allows(type, letter.type())
                && allows(queue, letter.queue())
                && (orderId == null || letter.orderIds().contains(orderId))
                && (letter.cause().contains(cause) || letter.group().equals(cause)));
    Page<DeadLetter> page =
        Page.of(
            found.letters().stream()
                .filter(letter -> cursor == null || Shelf.position(letter).compareTo(cursor) < 0)
                .toList(),
            limit,
            Shelf::position);
    List<Group> groups =
        found.letters().stream()
            .collect(Collectors.groupingBy(DeadLetter::group, Collectors.counting()))
            .entrySet()
            .stream()
            .map(each -> new Group(each.getKey(), each.getValue()))
            .sorted(Comparator.comparingLong(Group::count).reversed().thenComparing(Group::cause))
            .limit(MAX_GROUPS)
            .toList();
    return new DeadLetterList(page, found.letters().size(), groups, found.complete());
  }

  @Operation(summary = "Read one dead letter with its body")
  @GetMapping("/{id}")
  Shelf.Opened readDeadLetter(@PathVariable String id) {
    return shelf.open(id).orElseThrow(() -> Problem.notFound("dead letter"));
  }

  @Operation(
      summary = "Send exactly these to the handlers that failed, unless they have gone stale")
  @PostMapping("/replay")
  Remedies.Remedy replay(@Valid @RequestBody Choice choice, HttpServletRequest request) {
    return remedies.replay(new LinkedHashSet<>(choice.ids()), actorOf(choice, request));
  }

  @Operation(summary = "Delete exactly these")
  @PostMapping("/discard")
  Remedies.Remedy discard(@Valid @RequestBody Choice choice, HttpServletRequest request) {
    return remedies.discard(new LinkedHashSet<>(choice.ids()), actorOf(choice, request));
  }

  @Operation(summary = "List what was replayed and discarded, newest first")
  @GetMapping("/audit")
  Page<Audit.AuditEntry> listAudit(
      @RequestParam @Nullable UUID cursor,
      @RequestParam(defaultValue = Page.DEFAULT_LIMIT) @Min(1) @Max(Page.MAX_LIMIT) int limit) {
    return Page.of(
        audit.search(new Filter().and("id < ?::uuid", cursor), limit + 1),
        limit,
        Audit.AuditEntry::id);
  }

  private static boolean allows(@Nullable Object filter, @Nullable Object value) {
    return filter == null || filter.equals(value);
  }

  private static Audit.Actor actorOf(Choice choice, HttpServletRequest request) {
    return new Audit.Actor(request.getRemoteUser(), choice.note());
  }

  record Choice(
      @Size(min = 1, max = 10_000, message = "must have 1 to {max} entries") List<String> ids,
      @Text(max = 500) @Nullable String note) {}

  /**
   * A page, and figures on all that matches.
   *
   * @param complete false if the queue holds more than one scan reads
   */
  record DeadLetterList(
      @JsonUnwrapped Page<DeadLetter> page, int total, List<Group> groups, boolean complete) {}

  record Group(String cause, long count) {}
}
