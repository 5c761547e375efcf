/** password-service. It starts and reports its health, and has no calls of its own. */
@NullMarked
package dev.warren.password;

import org.jspecify.annotations.NullMarked;
