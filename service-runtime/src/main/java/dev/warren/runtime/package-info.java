/** The face of the runtime: what a service needs to publish and to handle messages. */
@NullMarked
package dev.warren.runtime;

import org.jspecify.annotations.NullMarked;
