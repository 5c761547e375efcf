/** Work by the clock: the scheduler, and the deletion of old rows. */
@NullMarked
package dev.warren.runtime.schedule;

import org.jspecify.annotations.NullMarked;
