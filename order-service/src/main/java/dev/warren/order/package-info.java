/** order-service: takes orders and reserves their stock. */
@NullMarked
package dev.warren.order;

import org.jspecify.annotations.NullMarked;
