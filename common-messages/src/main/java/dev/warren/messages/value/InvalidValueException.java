package dev.warren.messages.value;

import tools.jackson.core.JsonParser;
import tools.jackson.databind.DatabindException;

/** A JSON value that breaks a rule. The message states the rule and never quotes the value. */
public final class InvalidValueException extends DatabindException {
  private InvalidValueException(JsonParser parser, String rule) {
    super(parser, rule);
  }

  static InvalidValueException at(JsonParser parser, String rule) {
    return new InvalidValueException(parser, rule);
  }
}
