package dev.warren.order.life;

import dev.warren.messages.order.Address;
import dev.warren.messages.order.Customer;
import dev.warren.order.book.Order;
import jakarta.validation.Valid;
import org.jspecify.annotations.Nullable;

/** The part of an order that can be corrected. */
record Contact(@Valid Customer customer, @Valid @Nullable Address shippingAddress) {
  static Contact of(Order order) {
    return new Contact(order.details().customer(), order.details().shippingAddress());
  }
}
