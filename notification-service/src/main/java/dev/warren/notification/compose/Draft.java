package dev.warren.notification.compose;

import dev.warren.runtime.json.Json;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;

/**
 * A mail before it is rendered.
 *
 * @param locale as the shop wrote it; one that is not understood counts as absent
 * @param variables what the template reads. They are stored as JSON, and must read the same from it
 */
public record Draft(
    Mailbox to, String template, @Nullable String locale, Map<String, Object> variables) {
  /** The one template whose variables are a secret. They are never stored. */
  public static final String RESET_LINK = "password-reset";

  /** A mail in the shop's own locale. */
  public Draft(Mailbox to, String template, Map<String, Object> variables) {
    this(to, template, null, variables);
  }

  public static Map<String, Object> variablesOf(String json) {
    return Json.TOLERANT
        .readerForMapOf(Object.class)
        .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
        .readValue(json);
  }

  /** The variables as they may be stored. */
  public @Nullable String storedVariables() {
    return template.equals(RESET_LINK) ? null : Json.TOLERANT.writeValueAsString(variables);
  }
}
