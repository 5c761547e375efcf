/** The addresses that get no mail. */
@NullMarked
package dev.warren.notification.suppression;

import org.jspecify.annotations.NullMarked;
