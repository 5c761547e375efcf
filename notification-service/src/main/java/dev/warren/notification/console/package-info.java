/** The operator's console: its static pages, and its way to the other services. */
@NullMarked
package dev.warren.notification.console;

import org.jspecify.annotations.NullMarked;
