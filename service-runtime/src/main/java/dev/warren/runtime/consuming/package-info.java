/** From a queue to a handler and back: batches, duplicates, retries, pauses and dead letters. */
@NullMarked
package dev.warren.runtime.consuming;

import org.jspecify.annotations.NullMarked;
