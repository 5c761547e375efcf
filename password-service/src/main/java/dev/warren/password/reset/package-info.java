/** From a request for a link to a new password. */
@NullMarked
package dev.warren.password.reset;

import org.jspecify.annotations.NullMarked;
