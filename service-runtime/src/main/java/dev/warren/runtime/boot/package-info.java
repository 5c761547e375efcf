/** What happens before a service starts: defaults, and the check of its secrets. */
@NullMarked
package dev.warren.runtime.boot;

import org.jspecify.annotations.NullMarked;
