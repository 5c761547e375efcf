/** The rules of an order's life, and the calls and the clock that move it on. */
@NullMarked
package dev.warren.order.life;

import org.jspecify.annotations.NullMarked;
