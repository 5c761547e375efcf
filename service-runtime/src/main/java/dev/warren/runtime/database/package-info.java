/** Transactions, set-based statements and group commit. */
@NullMarked
package dev.warren.runtime.database;

import org.jspecify.annotations.NullMarked;
