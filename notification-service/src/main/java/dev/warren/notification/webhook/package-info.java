/** Passes events on to the shop's own endpoints, as Standard Webhooks. */
@NullMarked
package dev.warren.notification.webhook;

import org.jspecify.annotations.NullMarked;
