package dev.warren.order.intake;

import dev.warren.messages.order.OrderDetails;
import dev.warren.messages.order.PaymentTerms;
import dev.warren.messages.value.TextRule;
import dev.warren.runtime.http.Problem;
import dev.warren.runtime.json.FieldFault;
import dev.warren.runtime.json.Json;
import jakarta.validation.Validator;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Holds a new order to every rule that needs no database. */
@Component
class OrderCheck {
  private static final int MAX_METADATA_BYTES = 16 << 10;

  private final Validator validator;

  OrderCheck(Validator validator) {
    this.validator = validator;
  }

  /** Returns what is to be stored, or throws the {@link Problem}. */
  OrderDetails accept(NewOrder order) {
    // A body full of lines is refused before each of them is looked at.
    var violations =
        order.lines().size() > NewOrder.MAX_LINES
            ? validator.validateValue(NewOrder.class, "lines", order.lines())
            : validator.validate(order);
    if (!violations.isEmpty()) {
      throw Problem.of(
          HttpStatus.BAD_REQUEST,
          violations.stream().map(each -> FieldFault.of("", each)).toList());
    }
    if (order.currency().getDefaultFractionDigits() < 0) {
      throw Problem.of(
          HttpStatus.BAD_REQUEST, "currency", "must be a currency that prices are paid in");
    }
    if (order.metadata() != null) {
      checkMetadata(order.metadata());
    }
    if (order.paymentTerms() == PaymentTerms.UPFRONT) {
      throw Problem.of(
          HttpStatus.UNPROCESSABLE_CONTENT,
          "paymentTerms",
          "must be invoice: Warren records no payments, so an upfront order could never be confirmed");
    }
    return order.withTotal(Pricing.totalOf(order));
  }

  private static void checkMetadata(ObjectNode metadata) {
    if (!isStorable(metadata)) {
      throw Problem.of(
          HttpStatus.BAD_REQUEST,
          "metadata",
          "must not contain NUL, broken Unicode or a number out of range");
    }
    if (Json.TOLERANT.writeValueAsBytes(metadata).length > MAX_METADATA_BYTES) {
      throw Problem.of(HttpStatus.BAD_REQUEST, "metadata", "must be at most 16 KiB of JSON");
    }
  }

  private static boolean isStorable(JsonNode node) {
    if (node.isString()) {
      return TextRule.isStorable(node.stringValue());
    }
    if (node.isNumber()) {
      // Whoever reads the order's events must be able to hold the number.
      return Math.abs((long) node.decimalValue().scale()) <= 400
          && node.decimalValue().precision() <= 400;
    }
    return node.propertyNames().stream().allMatch(TextRule::isStorable)
        && node.valueStream().allMatch(OrderCheck::isStorable);
  }
}
