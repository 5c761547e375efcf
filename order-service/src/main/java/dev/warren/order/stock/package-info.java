/** What the warehouse has, and how much of it is promised. */
@NullMarked
package dev.warren.order.stock;

import org.jspecify.annotations.NullMarked;
