package dev.warren.runtime.consuming;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.LongString;
import dev.warren.messages.Request;
import dev.warren.runtime.Outcome;
import dev.warren.runtime.Reply;
import dev.warren.runtime.broker.ConfirmingPublisher;
import dev.warren.runtime.broker.Outgoing;
import dev.warren.runtime.broker.Refusal;
import dev.warren.runtime.broker.Topology;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.StringUtils;

/** Answers the requests that name a queue in {@code reply_to}. */
final class Replies {
  private static final Logger log = LoggerFactory.getLogger(Replies.class);

  private Replies() {}

  /** Returns the verdicts as they stand once the broker has answered for each reply. */
  static List<Verdict> send(List<Verdict> verdicts, ConfirmingPublisher publisher)
      throws IOException {
    var replies = new LinkedHashMap<Long, Outgoing>();
    for (Verdict verdict : verdicts) {
      Reply reply = verdict.outcome().reply();
      AMQP.BasicProperties request = verdict.delivery().getProperties();
      if (reply != null && StringUtils.hasLength(request.getReplyTo())) {
        replies.put(verdict.tag(), messageOf(reply, request));
      }
    }
    if (replies.isEmpty()) {
      return verdicts;
    }
    Map<Outgoing, Refusal> refused = publisher.publish(List.copyOf(replies.values()));
    return verdicts.stream()
        .map(verdict ->
            replies.containsKey(verdict.tag())
                ? answered(verdict, refused.get(replies.get(verdict.tag())))
                : verdict)
        .toList();
  }

  /**
   * A sender who has been told of a fault needs no dead letter. One who is gone has not been told.
   */
  private static Verdict answered(Verdict verdict, @Nullable Refusal refusal) {
    if (refusal == null) {
      return verdict.with(Outcome.DONE);
    }
    if (refusal.unrouted()) {
      verdict.correlation().run(() -> log.info("The queue for its reply is gone"));
      return verdict;
    }
    return verdict.with(Outcome.failed("Its reply was not taken: " + refusal.cause()));
  }

  private static Outgoing messageOf(Reply reply, AMQP.BasicProperties request) {
    var headers = new HashMap<String, Object>();
    headers.put(Request.STATUS_HEADER, reply.status());
    if (request.getHeaders() != null
        && request.getHeaders().get(Request.CONTEXT_HEADER) instanceof LongString context
        && context.length() <= Request.MAX_CONTEXT_BYTES) {
      headers.put(Request.CONTEXT_HEADER, context);
    }
    return new Outgoing(
        Topology.straightTo(request.getReplyTo()),
        new AMQP.BasicProperties.Builder()
            .contentType(reply.contentType())
            .correlationId(request.getCorrelationId())
            .headers(headers),
        reply.json().getBytes(UTF_8));
  }
}
