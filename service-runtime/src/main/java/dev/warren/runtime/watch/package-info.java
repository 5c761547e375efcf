/** How a service is doing: its vital signs as metrics and on the live feed. */
@NullMarked
package dev.warren.runtime.watch;

import org.jspecify.annotations.NullMarked;
