package dev.warren.order.intake;

import dev.warren.messages.Request;
import dev.warren.messages.order.NewOrder;
import dev.warren.order.processing.Pace;
import dev.warren.runtime.Dependency;
import dev.warren.runtime.Envelope;
import dev.warren.runtime.ExternalHandler;
import dev.warren.runtime.Outcome;
import dev.warren.runtime.Reply;
import dev.warren.runtime.http.Idempotency;
import dev.warren.runtime.http.Problem;
import dev.warren.runtime.json.FieldFault;
import dev.warren.runtime.json.UnreadableMessageException;
import dev.warren.runtime.work.BusyException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/**
 * Places the orders that come as messages. A message's id is its idempotency key, so a repeat gets
 * the same order for its reply.
 */
@Component
class PlaceOrders implements ExternalHandler<NewOrder> {
  private final OrderCheck check;
  private final Intake intake;
  private final Pace pace;
  private final JsonMapper json;

  PlaceOrders(OrderCheck check, Intake intake, Pace pace, JsonMapper json) {
    this.check = check;
    this.intake = intake;
    this.pace = pace;
    this.json = json;
  }

  @Override
  public List<Outcome> handle(List<Envelope<NewOrder>> batch) {
    var outcomes = new Outcome[batch.size()];
    var valid = new LinkedHashMap<Integer, Candidate>();
    for (int index = 0; index < outcomes.length; index++) {
      try {
        valid.put(index, candidateOf(batch.get(index)));
      } catch (Problem problem) {
        outcomes[index] = refusal(problem);
      }
    }
    if (!valid.values().stream().allMatch(_ -> pace.tryTurn())) {
      throw new BusyException(Pace.BEHIND);
    }
    Iterator<Supplier<Accepted>> placed = intake.placeAll(List.copyOf(valid.values())).iterator();
    valid.keySet().forEach(index -> outcomes[index] = outcomeOf(placed.next()));
    return List.of(outcomes);
  }

  /** Fields are named as HTTP names them. */
  @Override
  public Outcome unreadable(UnreadableMessageException failure) {
    FieldFault fault = failure.fault();
    return refusal(
        Problem.of(
            fault.message().equals(Request.SIZE_RULE)
                ? HttpStatus.CONTENT_TOO_LARGE
                : HttpStatus.BAD_REQUEST,
            fault.field().replaceFirst("^data\\.", ""),
            fault.message()));
  }

  @Override
  public List<Dependency> dependencies() {
    return List.of();
  }

  /** It waits for intake, which needs the executor. */
  @Override
  public OptionalInt reservedThreads() {
    return OptionalInt.of(1);
  }

  private Candidate candidateOf(Envelope<NewOrder> message) {
    return check.admit(
        message.data(),
        details -> Idempotency.of("id", message.id(), details),
        message.correlation());
  }

  private Outcome outcomeOf(Supplier<Accepted> placed) {
    try {
      return Outcome.DONE.replying(
          new Reply(
              HttpStatus.ACCEPTED.value(), MediaType.APPLICATION_JSON_VALUE, placed.get().json()));
    } catch (Problem problem) {
      return refusal(problem);
    }
  }

  private Outcome refusal(Problem problem) {
    return Outcome.hopeless("Invalid order: " + problem.getBody().getDetail())
        .replying(
            new Reply(
                problem.getStatusCode().value(),
                MediaType.APPLICATION_PROBLEM_JSON_VALUE,
                json.writeValueAsString(problem.getBody())));
  }
}
