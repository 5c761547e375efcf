/** The operator's daily summary. */
@NullMarked
package dev.warren.notification.summary;

import org.jspecify.annotations.NullMarked;
