/** Keeps a process small. It lives here because the gateway does without the runtime. */
@NullMarked
package dev.warren.memory;

import org.jspecify.annotations.NullMarked;
