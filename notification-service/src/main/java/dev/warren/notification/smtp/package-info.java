/** The way to the mail server: kept connections, TLS, and what its replies mean. */
@NullMarked
package dev.warren.notification.smtp;

import org.jspecify.annotations.NullMarked;
