/** The built-in account store, for a shop with no users table of its own. */
@NullMarked
package dev.warren.password.account;

import org.jspecify.annotations.NullMarked;
