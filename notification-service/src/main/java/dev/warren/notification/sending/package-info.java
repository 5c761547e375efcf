/** Sending each mail once: claim it, hand it over, record the reply. */
@NullMarked
package dev.warren.notification.sending;

import org.jspecify.annotations.NullMarked;
