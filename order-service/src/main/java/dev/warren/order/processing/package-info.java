/** From {@code PLACED} to the stock decision. */
@NullMarked
package dev.warren.order.processing;

import org.jspecify.annotations.NullMarked;
