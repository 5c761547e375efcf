/** How a message names its route, and which queues Warren keeps. */
@NullMarked
package dev.warren.messages;

import org.jspecify.annotations.NullMarked;
