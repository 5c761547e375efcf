/** What makes a password acceptable, and the costly work on passwords. */
@NullMarked
package dev.warren.password.credential;

import org.jspecify.annotations.NullMarked;
