/** Messages commit with the state they speak of; a relay then takes them to the broker. */
@NullMarked
package dev.warren.runtime.outbox;

import org.jspecify.annotations.NullMarked;
