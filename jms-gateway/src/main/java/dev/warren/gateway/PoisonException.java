package dev.warren.gateway;

import java.util.List;
import java.util.Map;
import org.springframework.http.HttpStatus;
import tools.jackson.databind.json.JsonMapper;

/** Says that a JMS message cannot be passed on as an order. It never quotes the message. */
final class PoisonException extends RuntimeException {
  private final HttpStatus status;
  private final String field;
  private final String rule;

  PoisonException(HttpStatus status, String field, String rule) {
    super(field + " " + rule);
    this.status = status;
    this.field = field;
    this.rule = rule;
  }

  int status() {
    return status.value();
  }

  /** In the shape of the API's problem documents. */
  String problem() {
    return JsonMapper.shared()
        .writeValueAsString(
            Map.of(
                "title",
                status.getReasonPhrase(),
                "status",
                status(),
                "detail",
                field + " " + rule,
                "errors",
                List.of(Map.of("field", field, "message", rule))));
  }
}
