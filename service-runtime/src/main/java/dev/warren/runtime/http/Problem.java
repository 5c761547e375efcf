package dev.warren.runtime.http;

import dev.warren.runtime.json.FieldFault;
import jakarta.validation.ConstraintViolation;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.ProblemDetail;
import org.springframework.web.ErrorResponseException;

/** A refusal that reaches the caller as an RFC 9457 problem document. */
public final class Problem extends ErrorResponseException {
  /** The most faults that one document lists. */
  public static final int MAX_FAULTS = 20;

  static final String RETRY_AFTER_SECONDS = "2";

  public Problem(HttpStatusCode status, String detail) {
    super(status, ProblemDetail.forStatusAndDetail(status, detail), null);
  }

  /** A refusal because of one field, which the message continues: "total", "is too large". */
  public static Problem of(HttpStatus status, String field, String message) {
    return of(status, List.of(new FieldFault(field, message)));
  }

  public static Problem of(HttpStatus status, List<FieldFault> faults) {
    var shown =
        faults.stream().sorted(Comparator.comparing(FieldFault::field)).limit(MAX_FAULTS).toList();
    String detail = shown.stream().map(FieldFault::toString).collect(Collectors.joining("; "));
    return new Problem(status, detail).with("errors", shown);
  }

  /** A refusal of a field that is well-formed and does not fit the rest. */
  public static Problem unprocessable(String field, String message) {
    return of(HttpStatus.UNPROCESSABLE_CONTENT, field, message);
  }

  /** Throws the refusal of a body that breaks any constraint. */
  public static void unlessNone(Set<? extends ConstraintViolation<?>> violations) {
    if (!violations.isEmpty()) {
      throw of(
          HttpStatus.BAD_REQUEST,
          violations.stream().map(each -> FieldFault.of("", each)).toList());
    }
  }

  /** A refusal of a request that may well work a little later. */
  public static Problem busy(HttpStatus status, String cause) {
    var problem = new Problem(status, "Try again shortly: " + cause);
    problem.getHeaders().set(HttpHeaders.RETRY_AFTER, RETRY_AFTER_SECONDS);
    return problem;
  }

  public static Problem notFound(String what) {
    return new Problem(HttpStatus.NOT_FOUND, "There is no such " + what);
  }

  /** Adds a member to the document. */
  public Problem with(String name, Object value) {
    getBody().setProperty(name, value);
    return this;
  }
}
