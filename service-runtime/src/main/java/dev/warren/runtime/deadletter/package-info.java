/** Reading, replaying and discarding dead letters, whose only record is their queue. */
@NullMarked
package dev.warren.runtime.deadletter;

import org.jspecify.annotations.NullMarked;
