/** Messages about orders, and their parts. */
@NullMarked
package dev.warren.messages.order;

import org.jspecify.annotations.NullMarked;
