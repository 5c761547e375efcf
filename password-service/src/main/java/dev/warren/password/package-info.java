/** Password reset, and the accounts whose passwords it sets. */
@NullMarked
package dev.warren.password;

import org.jspecify.annotations.NullMarked;
