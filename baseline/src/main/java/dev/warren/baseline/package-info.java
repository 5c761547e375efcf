/**
 * Order to mail as stock Spring parts do it: Modulith's outbox, listeners and JavaMailSender. It
 * has no authentication, validation, confirms or metrics, so the comparison favours it.
 */
@NullMarked
package dev.warren.baseline;

import org.jspecify.annotations.NullMarked;
