/** Threads: the service's executor, background loops, and batching. */
@NullMarked
package dev.warren.runtime.work;

import org.jspecify.annotations.NullMarked;
