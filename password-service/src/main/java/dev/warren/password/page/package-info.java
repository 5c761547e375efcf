/** The two pages that customers see. */
@NullMarked
package dev.warren.password.page;

import org.jspecify.annotations.NullMarked;
