/** notification-service: sends and records transactional mail. */
@NullMarked
package dev.warren.notification;

import org.jspecify.annotations.NullMarked;
