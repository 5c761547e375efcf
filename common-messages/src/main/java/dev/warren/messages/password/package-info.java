/** Messages about accounts and their passwords. */
@NullMarked
package dev.warren.messages.password;

import org.jspecify.annotations.NullMarked;
