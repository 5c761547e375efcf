/** The mails about accounts and their passwords. */
@NullMarked
package dev.warren.notification.account;

import org.jspecify.annotations.NullMarked;
