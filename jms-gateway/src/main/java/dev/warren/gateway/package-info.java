/**
 * Carries orders from a JMS broker to Warren, and replies and events back. It stores nothing
 * itself.
 */
@NullMarked
package dev.warren.gateway;

import org.jspecify.annotations.NullMarked;
