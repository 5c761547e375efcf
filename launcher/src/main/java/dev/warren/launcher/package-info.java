/** Sets Warren up and, where there is no Docker engine, runs it as native processes. */
@NullMarked
package dev.warren.launcher;

import org.jspecify.annotations.NullMarked;
