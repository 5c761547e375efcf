/** The record of each mail, as the API shows it. */
@NullMarked
package dev.warren.notification.history;

import org.jspecify.annotations.NullMarked;
