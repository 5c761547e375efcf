/** The mails that tell a customer about an order. */
@NullMarked
package dev.warren.notification.order;

import org.jspecify.annotations.NullMarked;
