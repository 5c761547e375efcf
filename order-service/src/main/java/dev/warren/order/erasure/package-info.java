/** Removing a customer's personal data from all services. */
@NullMarked
package dev.warren.order.erasure;

import org.jspecify.annotations.NullMarked;
