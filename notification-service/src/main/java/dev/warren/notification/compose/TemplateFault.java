package dev.warren.notification.compose;

import dev.warren.runtime.Causes;
import dev.warren.runtime.http.Problem;
import freemarker.core.InvalidReferenceException;
import freemarker.template.TemplateException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A template that cannot be read or filled. The message never quotes a variable's value. */
public final class TemplateFault extends RuntimeException {
  private final @Nullable String missing;

  TemplateFault(String message) {
    this(message, null);
  }

  private TemplateFault(String message, @Nullable String missing) {
    super(message);
    this.missing = missing;
  }

  /** FreeMarker's own message is left out, because it quotes values. */
  static TemplateFault of(TemplateException failure, Map<String, String> sources) {
    String blamed = failure.getBlamedExpressionString();
    String place = failure.getTemplateSourceName() + ", line " + failure.getLineNumber();
    if (failure instanceof InvalidReferenceException && blamed != null) {
      return new TemplateFault(blamed + " is missing (" + place + ")", blamed);
    }
    if (failure instanceof Wording.Misuse) {
      // FreeMarker hands a function null for a missing variable; only the line shows which it was.
      String line =
          sources
              .getOrDefault(failure.getTemplateSourceName(), "")
              .lines()
              .skip(failure.getLineNumber() - 1L)
              .findFirst()
              .orElse("");
      return new TemplateFault(
          failure.getMessageWithoutStackTop() + " in " + Causes.oneLine(line) + " (" + place + ")");
    }
    return new TemplateFault(
        (blamed == null ? "a value" : blamed)
            + " is not of the kind that is needed ("
            + place
            + ")");
  }

  /** As a refusal of the request that brought the variables. */
  public Problem asProblem() {
    return Problem.unprocessable(
        missing == null ? "data" : "data." + missing, "does not fit the template: " + getMessage());
  }
}
