package dev.warren.runtime.http;

import dev.warren.runtime.Causes;
import dev.warren.runtime.Correlation;
import dev.warren.runtime.json.FieldFault;
import dev.warren.runtime.work.BusyException;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.TypeMismatchException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.TransientDataAccessException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.ResponseEntity;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.transaction.TransactionException;
import org.springframework.web.bind.MethodArgumentNotValidException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.context.request.WebRequest;
import org.springframework.web.method.annotation.HandlerMethodValidationException;
import org.springframework.web.servlet.mvc.method.annotation.ResponseEntityExceptionHandler;
import tools.jackson.core.JacksonException;

/** Turns every failure of a request into a problem document. */
@RestControllerAdvice
class Problems extends ResponseEntityExceptionHandler {
  private static final Logger log = LoggerFactory.getLogger(Problems.class);

  @Override
  protected ResponseEntity<Object> handleHttpMessageNotReadable(
      HttpMessageNotReadableException e,
      HttpHeaders headers,
      HttpStatusCode status,
      WebRequest request) {
    return badRequest(
        List.of(
            e.getCause() instanceof JacksonException json
                ? FieldFault.of(json)
                : FieldFault.NO_BODY));
  }

  @Override
  protected ResponseEntity<Object> handleHandlerMethodValidationException(
      HandlerMethodValidationException e,
      HttpHeaders headers,
      HttpStatusCode status,
      WebRequest request) {
    var faults = new ArrayList<FieldFault>();
    for (var result : e.getParameterValidationResults()) {
      String name = String.valueOf(result.getMethodParameter().getParameterName());
      for (var error : result.getResolvableErrors()) {
        faults.add(new FieldFault(name, String.valueOf(error.getDefaultMessage())));
      }
    }
    return badRequest(faults);
  }

  @Override
  protected ResponseEntity<Object> handleMethodArgumentNotValid(
      MethodArgumentNotValidException e,
      HttpHeaders headers,
      HttpStatusCode status,
      WebRequest request) {
    return badRequest(
        e.getFieldErrors().stream()
            .map(error ->
                new FieldFault(error.getField(), String.valueOf(error.getDefaultMessage())))
            .toList());
  }

  @Override
  protected ResponseEntity<Object> handleTypeMismatch(
      TypeMismatchException e, HttpHeaders headers, HttpStatusCode status, WebRequest request) {
    return badRequest(
        List.of(FieldFault.wrongType(String.valueOf(e.getPropertyName()), e.getRequiredType())));
  }

  @ExceptionHandler(org.apache.tomcat.util.http.InvalidParameterException.class)
  ResponseEntity<Object> unreadableQuery() {
    return badRequest(List.of(new FieldFault("query", "is not percent-encoded UTF-8")));
  }

  @ExceptionHandler(BusyException.class)
  ResponseEntity<Object> busy(BusyException e) {
    return answer(Problem.busy(HttpStatus.SERVICE_UNAVAILABLE, String.valueOf(e.getMessage())));
  }

  @ExceptionHandler({
    DataAccessResourceFailureException.class,
    TransientDataAccessException.class,
    TransactionException.class
  })
  ResponseEntity<Object> databaseTrouble(RuntimeException e) {
    log.warn("The database did not answer: {}", Causes.describe(e));
    return busy(new BusyException("the database did not answer"));
  }

  @ExceptionHandler(RuntimeException.class)
  ResponseEntity<Object> unexpected(RuntimeException e) {
    log.error("A request failed", e);
    String detail = "Warren failed; its log has the cause under " + Correlation.current().id();
    return answer(new Problem(HttpStatus.INTERNAL_SERVER_ERROR, detail));
  }

  private static ResponseEntity<Object> badRequest(List<FieldFault> faults) {
    return answer(Problem.of(HttpStatus.BAD_REQUEST, faults));
  }

  static ResponseEntity<Object> answer(Problem problem) {
    return ResponseEntity.status(problem.getStatusCode())
        .headers(problem.getHeaders())
        .body(problem.getBody());
  }
}
