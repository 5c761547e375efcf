/** The operator's daily summary. */
@NullMarked
package dev.warren.order.summary;

import org.jspecify.annotations.NullMarked;
