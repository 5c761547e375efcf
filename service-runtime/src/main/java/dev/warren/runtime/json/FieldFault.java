package dev.warren.runtime.json;

import dev.warren.messages.value.InvalidValueException;
import dev.warren.runtime.Causes;
import jakarta.validation.ConstraintViolation;
import java.util.Arrays;
import java.util.Collection;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.exc.InvalidNullException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/**
 * What is wrong with one field of an input. It never quotes the value, so it is safe to log.
 *
 * @param field a path such as {@code lines[2].quantity}
 */
public record FieldFault(String field, String message) {
  /** Stands for the input as a whole. */
  public static final String BODY = "body";

  public static final FieldFault NO_BODY =
      new FieldFault(BODY, "is missing, cut short or not JSON");

  /** Says in a user's words why JSON could not be read. */
  public static FieldFault of(JacksonException failure) {
    return new FieldFault(pathOf(failure), messageOf(failure));
  }

  /** A broken constraint of a value that stands at the given path of the input. */
  public static FieldFault of(String pathPrefix, ConstraintViolation<?> violation) {
    return new FieldFault(pathPrefix + violation.getPropertyPath(), violation.getMessage());
  }

  public static FieldFault wrongType(String field, @Nullable Class<?> expected) {
    return new FieldFault(field, "must be " + describe(expected));
  }

  @Override
  public String toString() {
    return field + " " + message;
  }

  private static String pathOf(JacksonException failure) {
    var path = new StringBuilder();
    for (var step : failure.getPath()) {
      if (step.getPropertyName() != null) {
        path.append(path.isEmpty() ? "" : ".").append(step.getPropertyName());
      } else if (step.getIndex() >= 0) {
        path.append('[').append(step.getIndex()).append(']');
      }
    }
    return path.isEmpty() ? BODY : Causes.oneLine(path.toString());
  }

  private static String messageOf(JacksonException failure) {
    return switch (failure) {
      case InvalidValueException _ -> failure.getOriginalMessage();
      case InvalidNullException _ -> "is required";
      case UnrecognizedPropertyException unknown ->
          "is not a known field; known here: "
              + unknown.getKnownPropertyIds().stream().map(String::valueOf).sorted().toList();
      case MismatchedInputException mismatch -> "must be " + describe(mismatch.getTargetType());
      case JacksonException _
          when failure instanceof InputCoercionException
              || failure.getCause() instanceof NumberFormatException ->
          "is a number out of range";
      case StreamConstraintsException _ ->
          "is nested more than " + Json.MAX_DEPTH + " deep, or holds too many or too long values";
      case StreamReadException _ -> syntaxOf(failure);
      default -> "is not valid";
    };
  }

  private static String syntaxOf(JacksonException failure) {
    String detail = String.valueOf(failure.getOriginalMessage());
    String fault =
        detail.startsWith("Duplicate")
            ? "has the same field twice"
            : detail.contains("UTF-8") ? "is not encoded in UTF-8" : "is not well-formed JSON";
    var at = failure.getLocation();
    return at == null || at.getLineNr() < 1
        ? fault
        : "%s (line %d, column %d)".formatted(fault, at.getLineNr(), at.getColumnNr());
  }

  private static String describe(@Nullable Class<?> type) {
    if (type == null) {
      return "of another type";
    }
    if (type.isEnum()) {
      return "one of " + Arrays.toString(type.getEnumConstants());
    }
    if (Collection.class.isAssignableFrom(type)) {
      return "a JSON array";
    }
    return switch (type.getSimpleName()) {
      case "String" -> "a string";
      case "int", "long", "Integer", "Long" -> "a whole number";
      case "boolean", "Boolean" -> "true or false";
      case "Currency" -> "an ISO 4217 code such as GBP";
      case "Instant" -> "a time with a zone, such as 2027-01-31T12:00:00Z";
      case "UUID" -> "a UUID";
      default -> "one JSON object";
    };
  }
}
