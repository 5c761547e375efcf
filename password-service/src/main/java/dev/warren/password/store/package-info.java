/** Where accounts live: the interface, and the two ways to reach a shop's own. */
@NullMarked
package dev.warren.password.store;

import org.jspecify.annotations.NullMarked;
