/** Where an order is: what has happened to it in all services, and what holds it up. */
@NullMarked
package dev.warren.order.timeline;

import org.jspecify.annotations.NullMarked;
