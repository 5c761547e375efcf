/** Mail that the shop asks for: any template, now or later, and copies of earlier mail. */
@NullMarked
package dev.warren.notification.request;

import org.jspecify.annotations.NullMarked;
