/** The order book: what an order is, and how it is found. */
@NullMarked
package dev.warren.order.book;

import org.jspecify.annotations.NullMarked;
