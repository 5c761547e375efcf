/** From a template and its data to a MIME message. */
@NullMarked
package dev.warren.notification.compose;

import org.jspecify.annotations.NullMarked;
