/** Remembering who was erased, for the messages about them that were still on their way. */
@NullMarked
package dev.warren.notification.erasure;

import org.jspecify.annotations.NullMarked;
