package dev.warren.order.life;

import dev.warren.order.book.Order;
import dev.warren.runtime.http.Problem;
import dev.warren.runtime.json.FieldFault;
import jakarta.validation.Validator;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Applies a JSON merge patch (RFC 7396) to an order's contact details, under the rules of intake.
 */
@Component
class Corrections {
  private final JsonMapper requests;
  private final Validator validator;

  Corrections(JsonMapper requests, Validator validator) {
    this.requests = requests;
    this.validator = validator;
  }

  Contact patch(Order order, ObjectNode patch) {
    ObjectNode merged = requests.valueToTree(Contact.of(order));
    merge(patch, merged);
    Contact contact;
    try {
      contact = requests.treeToValue(merged, Contact.class);
    } catch (JacksonException e) {
      throw Problem.of(HttpStatus.BAD_REQUEST, List.of(FieldFault.of(e)));
    }
    Problem.unlessNone(validator.validate(contact));
    return contact;
  }

  /** A null is kept: it reads as absent, and a misspelt field must be refused all the same. */
  private static void merge(ObjectNode patch, ObjectNode target) {
    patch.forEachEntry((name, value) -> {
      if (value instanceof ObjectNode part && target.get(name) instanceof ObjectNode existing) {
        merge(part, existing);
      } else {
        target.set(name, value);
      }
    });
  }
}
