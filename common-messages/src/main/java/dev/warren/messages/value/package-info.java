/** Values that users type, and the rules they must meet. */
@NullMarked
package dev.warren.messages.value;

import org.jspecify.annotations.NullMarked;
