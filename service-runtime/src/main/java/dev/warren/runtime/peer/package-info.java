/** Calls between the services, for what an operator asks of all of them at once. */
@NullMarked
package dev.warren.runtime.peer;

import org.jspecify.annotations.NullMarked;
