/** JSON as Warren reads and writes it: strict for requests, tolerant of additions for messages. */
@NullMarked
package dev.warren.runtime.json;

import org.jspecify.annotations.NullMarked;
