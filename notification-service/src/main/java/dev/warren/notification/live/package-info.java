/** The live feed: STOMP at {@code /ws}, fed from the fanout exchange. */
@NullMarked
package dev.warren.notification.live;

import org.jspecify.annotations.NullMarked;
