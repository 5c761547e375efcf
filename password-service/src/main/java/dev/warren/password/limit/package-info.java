/** Limits on reset requests and reset mail that hold across instances. */
@NullMarked
package dev.warren.password.limit;

import org.jspecify.annotations.NullMarked;
