/** Placing an order: its checks, its total, and storing it once. */
@NullMarked
package dev.warren.order.intake;

import org.jspecify.annotations.NullMarked;
