/**
 * The fault drill: a mixed load, seeded faults, and a reckoning of what was promised against what
 * is.
 */
@NullMarked
package dev.warren.launcher.drill;

import org.jspecify.annotations.NullMarked;
