/**
 * Order to mail as stock Spring parts do it: Modulith's outbox, listeners and JavaMailSender.
 * Unlike Warren, it spends no time on keys, input checks, publisher confirms or metrics.
 */
@NullMarked
package dev.warren.baseline;

import org.jspecify.annotations.NullMarked;
