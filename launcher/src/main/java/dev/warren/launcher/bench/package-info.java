/** The benchmark: Warren beside the same job on stock Spring parts. */
@NullMarked
package dev.warren.launcher.bench;

import org.jspecify.annotations.NullMarked;
