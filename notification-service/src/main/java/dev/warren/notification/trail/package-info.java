/** This service's part of an order's timeline. */
@NullMarked
package dev.warren.notification.trail;

import org.jspecify.annotations.NullMarked;
