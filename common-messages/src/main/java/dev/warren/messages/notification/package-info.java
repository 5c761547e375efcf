/** Messages about mail. */
@NullMarked
package dev.warren.messages.notification;

import org.jspecify.annotations.NullMarked;
